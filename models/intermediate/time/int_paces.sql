-- Ticks come in bursts, so a pace is taken from the pauses between buckets and not from the count.
with measured as (
    select
        clock_id,
        period,
        hour,
        count(pause_seconds) as pauses,
        percentile_disc(0.75) within group (order by pause_seconds) as upper_quartile,
        sum(last_ns - first_ns) / 1e9 as busy_seconds,
        sum(row_count) as row_count
    from {{ ref('int_pauses') }}
    group by clock_id, period, rollup(hour)
),

-- A few pauses prove nothing about a thin name, but a short tape of steady ticks shows its pace all the same.
paces as (
    select
        clock_id,
        period,
        hour,
        case
            when pauses >= 8 then upper_quartile
            when busy_seconds >= 10 * (pauses + 1) and row_count >= 10 then busy_seconds / (row_count - pauses - 1)
        end as pace_seconds
    from measured
)

select * from paces
where pace_seconds is not null
