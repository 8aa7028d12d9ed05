-- A silence is measured against the symbol's own pace, and against that of its whole feed.
with settings as (
    {{ rule_settings(
        'stale', max_gap_seconds='double', pace_multiple='double', extended_hours_room='double', trades_room='double'
    ) }}
),

empty_sessions as (
    {{ rule_settings('stale', ref('int_empty_sessions'), max_gap_seconds='double', pace_multiple='double') }}
),

judged as (
    select
        silences.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        silences.seconds as observed,
        -- Trades pause while quotes go on, so they have room between two prints, though not at a window's ends.
        greatest(
            settings.max_gap_seconds * if(
                settings.feed != 'quotes' and silences.previous_tick_ns is not null and silences.next_tick_ns is not null,
                settings.trades_room, 1
            ),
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

-- One silence is one flag, though it ran into extended hours or the whole feed shared it.
silences as (
    select
        *,
        concat(
            'No ', feed, ' for ', round(observed, 1), ' s of ', if(period = 'regular', 'trading', 'extended hours'),
            case
                when previous_tick_ns is null then ', at the start of the window'
                when next_tick_ns is null then ', up to the end of the window'
            end
        ) as detail
    from too_long
    qualify coalesce(
        event_ns >= max(end_ns) over (
            partition by rule, tape_id order by event_ns, end_ns desc, is_feed_wide
            rows between unbounded preceding and 1 preceding
        ),
        true
    )
),

lost_sessions as (
    select
        *,
        seconds as observed,
        greatest(max_gap_seconds, pace_multiple * pace_seconds) as threshold,
        concat('No ', feed, ' at all in a session that the window claims') as detail
    from empty_sessions
    where observed > threshold
)

-- A thin name has long lulls of its own.
{{ stretch_flags('silences', severity_cap="if(is_thin and observed < 4 * threshold, 'info', null)") }}
union all
{{ stretch_flags('lost_sessions') }}
