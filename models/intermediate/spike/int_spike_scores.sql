with medians as (
    select
        *,
        {{ rolling_median('x', 'behind', 'window_rows', 'check_id', 'event_ns, row_order') }} as behind,
        {{ rolling_median('x', 'ahead', 'window_rows', 'check_id', 'event_ns, row_order') }} as ahead
    from {{ ref('int_spike_row_screen') }}
),

-- At either end of a tape, the side that has a median stands in for the other.
distances as (
    select
        *,
        abs(x - coalesce(behind, ahead)) as from_behind,
        abs(x - coalesce(ahead, behind)) as from_ahead
    from medians
),

usual_distances as (
    select
        *,
        {{ rolling_median('from_behind', 'behind', 'window_rows', 'check_id', 'event_ns, row_order') }} as usual
    from distances
)

select
    check_id,
    row_order,
    source_row,
    event_ns,
    exp(x) as price,
    from_behind,
    from_ahead,
    exp(coalesce(behind, ahead)) as median_price,
    -- The factor makes a median distance comparable with a standard deviation.
    1.4826 * coalesce(usual, 0) as deviation
from usual_distances
-- The other rows are here as neighbours, and lack some of their own.
where is_suspect
