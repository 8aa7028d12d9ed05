-- Ticks come in bursts, so a pace is taken from the pauses between buckets and not from the count.
-- Each period has a pace by the hour, and one for the whole of it, whose hour is null.
with spanned as (
    select
        clock_id, period, if(spans.is_hourly, hour, null) as hour, pause_seconds, row_count,
        last_ns - first_ns as busy_ns
    from {{ ref('int_pauses') }}
    cross join (values (true), (false)) as spans (is_hourly)
),

-- A sort can spill to disk. A percentile aggregate cannot, and fails on a backfill of many thin tapes.
ranked as (
    select
        *,
        row_number() over (partition by clock_id, period, hour order by pause_seconds nulls last) - 1 as shorter,
        count(pause_seconds) over (partition by clock_id, period, hour) as pauses
    from spanned
),

measured as (
    select
        clock_id,
        period,
        hour,
        pauses,
        max(pause_seconds) filter (where 4 * shorter < 3 * pauses) as upper_quartile,
        sum(busy_ns) / 1e9 as busy_seconds,
        sum(row_count) as row_count
    from ranked
    group by clock_id, period, hour, pauses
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
