with pauses as (
    select clock_id, hour, last_ns as previous_tick_ns, next_ns as next_tick_ns from {{ ref('int_pauses') }}
    where next_ns is null or next_ns - last_ns > width_ns
    union all
    select clock_id, hour, null as previous_tick_ns, first_ns as next_tick_ns from {{ ref('int_pauses') }}
    where previous_ns is null
),

-- Lunchtime and the small hours are slower than the day. The cap keeps a failing feed from setting its own limit.
paced as (
    select
        pauses.*,
        daily.period,
        least(greatest(daily.pace_seconds, hourly.pace_seconds), 4 * daily.pace_seconds) as pace_seconds
    from pauses
    inner join {{ ref('int_paces') }} as daily on pauses.clock_id = daily.clock_id and daily.hour is null
    left join {{ ref('int_paces') }} as hourly
        on pauses.clock_id = hourly.clock_id and daily.period = hourly.period and pauses.hour = hourly.hour
),

-- The distinct fixes the order of the joins: pauses must never meet watched times on the period alone.
watched as (
    select distinct clocks.clock_id, times.*
    from {{ ref('int_clocks') }} as clocks
    inner join {{ ref('int_watched_times') }} as times on clocks.tape_id = times.tape_id
),

-- A pause counts only while ticks were due. The delivery that claims most of it answers for it.
due_parts as (
    select
        paced.*,
        watched.tape_id,
        watched.dataset_id,
        greatest(paced.previous_tick_ns, watched.start_ns) as from_ns,
        least(paced.next_tick_ns, watched.end_ns) as to_ns
    from paced
    inner join watched on paced.clock_id = watched.clock_id and paced.period = watched.period
)

select
    tape_id,
    clock_id < 0 as is_feed_wide,
    period,
    pace_seconds,
    case when previous_tick_ns is null then 'start' when next_tick_ns is null then 'end' end as edge,
    max_by(dataset_id, (to_ns - from_ns, dataset_id)) as dataset_id,
    min(from_ns) as event_ns,
    max(to_ns) as end_ns,
    sum(to_ns - from_ns) / 1e9 as seconds
from due_parts
where from_ns < to_ns
group by tape_id, clock_id, period, pace_seconds, previous_tick_ns, next_tick_ns
