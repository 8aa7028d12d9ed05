-- A silence cannot hide inside a time bucket as wide as the limit, so only the buckets are sorted.
with settings as (
    {{ rule_settings('stale', max_gap_seconds='double') }}
),

buckets as (
    select settings.rule, quotes.tape_id, min(quotes.event_ns) as first_ns, max(quotes.event_ns) as last_ns
    from {{ ref('int_quotes') }} as quotes
    inner join settings on quotes.tape_id = settings.tape_id
    group by settings.rule, quotes.tape_id, quotes.event_ns // greatest(1, (settings.max_gap_seconds * 1e9)::bigint)
),

pauses as (
    select
        rule,
        tape_id,
        lag(last_ns) over (partition by rule, tape_id order by first_ns) as event_ns,
        first_ns as end_ns
    from buckets
),

measured as (
    select
        pauses.*,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        settings.dataset_id,
        settings.max_gap_seconds as threshold,
        (
            pauses.end_ns - pauses.event_ns
            - sum(greatest(0, least(halts.resumed_ns, pauses.end_ns) - greatest(halts.halted_ns, pauses.event_ns)) * (halts.tape_id is not null)::int)
        ) / 1e9 as observed
    from pauses
    inner join settings on pauses.rule = settings.rule and pauses.tape_id = settings.tape_id
    left join {{ ref('int_tape_halts') }} as halts on pauses.tape_id = halts.tape_id
    where pauses.end_ns - pauses.event_ns > settings.max_gap_seconds * 1e9
    group by
        pauses.rule, pauses.tape_id, pauses.event_ns, pauses.end_ns, settings.source, settings.feed,
        settings.symbol, settings.session_date, settings.dataset_id, settings.max_gap_seconds
),

silences as (
    select *, concat('No quote for ', round(observed, 1), ' s outside a halt') as detail
    from measured
    where observed > threshold
)

{{ stretch_flags('silences') }}
