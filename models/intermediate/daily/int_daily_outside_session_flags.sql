-- Often a date that a time zone moved, or a holiday that the vendor filled in.
with settings as (
    {{ rule_settings('outside_session', ref('int_series')) }}
),

calendars as (
    select venue, min(session_date) as first_date, max(session_date) as last_date
    from {{ ref('calendar_sessions') }}
    group by all
),

closed_days as (
    select
        settings.rule,
        bars.series_id,
        bars.session_date,
        bars.volume as observed,
        null as threshold,
        concat(bars.venue, ' is closed on ', dayname(bars.session_date), ' ', bars.session_date) as detail
    from {{ ref('int_daily_bars') }} as bars
    anti join {{ ref('calendar_sessions') }} as sessions
        on bars.venue = sessions.venue and bars.session_date = sessions.session_date
    inner join calendars on bars.venue = calendars.venue
    inner join settings on bars.series_id = settings.series_id
    where bars.session_date between calendars.first_date and calendars.last_date
)

{{ bar_flags('closed_days') }}
