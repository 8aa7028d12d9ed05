with buckets as (
    select
        clocks.clock_id,
        case
            when buckets.bucket_ns < clocks.regular_open_ns then 'early'
            when buckets.bucket_ns < clocks.regular_close_ns then 'regular'
            else 'late'
        end as period,
        buckets.bucket_ns,
        min(buckets.width_ns) as width_ns,
        sum(buckets.row_count) as row_count,
        min(buckets.first_ns) as first_ns,
        max(buckets.last_ns) as last_ns
    from {{ ref('int_tick_buckets') }} as buckets
    inner join {{ ref('int_clocks') }} as clocks on buckets.tape_id = clocks.tape_id
    group by all
)

select
    *,
    floor(bucket_ns / 3600e9) as hour,
    lag(last_ns) over clock as previous_ns,
    lead(first_ns) over clock as next_ns,
    case when period = lead(period) over clock then (next_ns - last_ns) / 1e9 end as pause_seconds
from buckets
window clock as (partition by clock_id order by bucket_ns)
