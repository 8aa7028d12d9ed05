-- A median lies between the lowest and the highest of any majority of its rows, and the scale is never
-- below the floor. So a spike is over k * floor from one of the nearest half-window of rows, on each side.
-- A side of under five rows has no median, and clears nothing. Wider frames would be slower, but as right.
with buckets as (
    select
        buckets.*,
        settings.rule,
        settings.window_rows,
        settings.confirm,
        settings.k * settings.min_scale as min_distance,
        buckets.row_count + divide(settings.window_rows, 2) as reach
    from {{ ref('int_spike_buckets') }} as buckets
    inner join {{ ref('int_spike_settings') }} as settings on buckets.tape_id = settings.tape_id
),

screened as (
    select
        *,
        (
            greatest(high - min(low) over behind, (max(high) over behind) - low) > min_distance
            or first_position <= 5
        ) and (
            greatest(high - min(low) over ahead, (max(high) over ahead) - low) > min_distance
            or last_position > tape_rows - 5
            or not confirm
        ) as is_suspect
    from buckets
    window
        behind as (partition by rule, tape_id order by last_position {{ half_window('range', 'reach', 'behind') }}),
        ahead as (partition by rule, tape_id order by first_position {{ half_window('range', 'reach', 'ahead') }})
)

-- A suspect needs one window of rows after it, and two before: its scale comes from its neighbours' medians.
select
    rule,
    tape_id,
    bucket,
    is_suspect
from screened
window
    earlier as (partition by rule, tape_id order by first_position rows unbounded preceding),
    later as (partition by rule, tape_id {{ from_here_on('first_position') }})
qualify
    first_position <= max(case when is_suspect then last_position end) over earlier + window_rows
    or last_position >= (min(case when is_suspect then first_position end) over later) - 2 * window_rows
