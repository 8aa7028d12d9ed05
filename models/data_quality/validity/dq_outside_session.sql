-- Ticks at a time when the venue is shut usually mean a wrong time zone, date or venue.
with settings as (
    {{ rule_settings('outside_session', grace_seconds='double', auction_seconds='double') }}
),

suspects as (
    select * from settings
    where tape_id in (
            select buckets.tape_id
            from {{ ref('int_tick_buckets') }} as buckets
            inner join {{ ref('int_tapes') }} as tapes on buckets.tape_id = tapes.tape_id
            where
                tapes.open_ns is null or buckets.first_ns < tapes.open_ns or buckets.last_ns > tapes.close_ns
                or (buckets.last_ns > tapes.break_start_ns and buckets.first_ns < tapes.break_end_ns)
        )
),

distances as (
    select
        ticks.*,
        suspects.rule,
        suspects.source,
        suspects.feed,
        suspects.symbol,
        suspects.session_date,
        suspects.venue,
        suspects.open_ns,
        suspects.close_ns,
        if(suspects.open_ns = suspects.regular_open_ns, suspects.auction_seconds, 0) as auction_seconds,
        greatest(
            suspects.open_ns - ticks.event_ns,
            ticks.event_ns - suspects.close_ns,
            least(ticks.event_ns - suspects.break_start_ns, suspects.break_end_ns - ticks.event_ns)
        ) / 1e9 as observed,
        suspects.grace_seconds as threshold
    from {{ ref('int_timed_ticks') }} as ticks
    inner join suspects on ticks.tape_id = suspects.tape_id
),

outside as (
    select
        *,
        case
            when open_ns is null then concat(venue, ' is closed on ', session_date)
            when event_ns < open_ns then concat(round(observed / 60, 1), ' minutes before ', venue, ' opens')
            when event_ns > close_ns then concat(round(observed / 60, 1), ' minutes after ', venue, ' closes')
            else concat('During the break at ', venue)
        end as detail,
        -- Without extended hours, a calendar leaves out the auctions at either end of the day.
        observed <= auction_seconds and event_ns not between open_ns and close_ns as may_be_auction
    from distances
    where open_ns is null or observed > threshold
)

{{ row_flags('outside', severity_cap="if(may_be_auction, 'info', null)") }}
union all
select * from {{ ref('int_daily_outside_session_flags') }}
