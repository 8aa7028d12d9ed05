-- A median lies between the lowest and the highest of any majority of its rows, and the scale is never below
-- the floor. So on each side, the nearest half-window of rows marks out a band of prices that cannot be spikes.
with buckets as (
    select
        settings.check_id,
        buckets.bucket,
        buckets.row_count,
        buckets.low,
        buckets.high,
        settings.window_rows,
        settings.confirm,
        settings.k * settings.min_scale as min_distance,
        -- A side of under five rows has no median.
        greatest(divide(settings.window_rows, 2) + 1, 5) as reach
    from {{ ref('int_spike_buckets') }} as buckets
    inner join {{ ref('int_spike_settings') }} as settings on buckets.tape_id = settings.tape_id
),

bands as (
    select
        *,
        cast(sum(row_count) over (partition by check_id order by bucket rows unbounded preceding) as bigint)
            as last_row,
        {{ majority_bound('greatest', 'high', 'lag') }} - min_distance as behind_from,
        {{ majority_bound('least', 'low', 'lag') }} + min_distance as behind_to,
        if(confirm, {{ majority_bound('greatest', 'high', 'lead') }} - min_distance, null) as ahead_from,
        if(confirm, {{ majority_bound('least', 'low', 'lead') }} + min_distance, null) as ahead_to
    from buckets
    window in_time as (partition by check_id order by bucket)
),

screened as (
    select
        check_id,
        bucket,
        window_rows,
        last_row - row_count + 1 as first_row,
        last_row,
        not coalesce(
            (low >= behind_from and high <= behind_to) or (low >= ahead_from and high <= ahead_to)
            -- In a trend, each of two bands that overlap clears one end of the bucket.
            or (
                low >= least(behind_from, ahead_from) and high <= greatest(behind_to, ahead_to)
                and greatest(behind_from, ahead_from) <= least(behind_to, ahead_to)
            ),
            false
        ) as is_suspect
    from bands
),

-- A suspect needs one window of rows after it, and two before: its scale comes from its neighbours' medians.
-- Blocks of one window find those rows with no second sort.
needs as (
    select
        check_id,
        divide(if(steps.step > 0, last_row, first_row), window_rows) + if(steps.step > 0, steps.step - 1, steps.step)
            as block,
        first_row - 2 * window_rows as from_row,
        last_row + window_rows as to_row
    from screened
    cross join range(-2, 3) as steps (step)
    where is_suspect
),

kept as (
    select check_id, bucket, is_suspect from screened
    where is_suspect
    {% for edge in ['first_row', 'last_row'] %}
        union
        select screened.check_id, screened.bucket, screened.is_suspect
        from screened
        inner join needs
            on screened.check_id = needs.check_id and divide(screened.{{ edge }}, screened.window_rows) = needs.block
        where screened.{{ edge }} between needs.from_row and needs.to_row
    {% endfor %}
)

select kept.check_id, settings.tape_id, kept.bucket, kept.is_suspect
from kept
inner join {{ ref('int_spike_settings') }} as settings on kept.check_id = settings.check_id
