-- A silence is measured against the symbol's own pace, and against that of its whole feed.
with settings as (
    {{ rule_settings(
        'stale', max_gap_seconds='double', pace_multiple='double', extended_hours_room='double', trades_room='double'
    ) }}
),

-- Trades pause while quotes go on, so they have room between two prints, though not at a window's ends.
judged as (
    select
        silences.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        silences.seconds as observed,
        greatest(
            settings.max_gap_seconds * if(settings.feed != 'quotes' and silences.edge is null, settings.trades_room, 1),
            settings.pace_multiple * silences.pace_seconds
        ) * if(silences.period = 'regular', 1, settings.extended_hours_room) as threshold,
        silences.pace_seconds > settings.max_gap_seconds as is_thin
    from {{ ref('int_silences') }} as silences
    inner join settings on silences.tape_id = settings.tape_id
),

too_long as (
    select * from judged
    where observed > threshold
),

-- A thin name has long lulls of its own. An outage that lies inside a symbol's silence is no second flag.
silences as (
    select
        *,
        is_thin and observed < 4 * threshold and coalesce(lead(event_ns) over tape >= end_ns, true) as may_be_lull,
        concat(
            'No ', feed, ' for ', round(observed, 1), ' s of ', if(period = 'regular', 'trading', 'extended hours'),
            coalesce(', at the ' || edge || ' of the window', '')
        ) as detail
    from too_long
    window tape as (partition by rule, tape_id order by event_ns asc, end_ns desc, is_feed_wide asc)
    qualify coalesce(event_ns >= max(end_ns) over (
            partition by rule, tape_id order by event_ns asc, end_ns desc, is_feed_wide asc
            rows between unbounded preceding and 1 preceding
        ), true)
),

empty_sessions as (
    select
        *,
        seconds as observed,
        greatest(max_gap_seconds, pace_multiple * pace_seconds) as threshold,
        concat('No ', feed, ' at all in a session that the window claims') as detail
    from ({{ rule_settings('stale', ref('int_empty_sessions'), max_gap_seconds='double', pace_multiple='double') }})
    where seconds > greatest(max_gap_seconds, pace_multiple * pace_seconds)
)

{{ stretch_flags('silences', severity_cap="if(may_be_lull, 'info', null)") }}
union all
{{ stretch_flags('empty_sessions') }}
