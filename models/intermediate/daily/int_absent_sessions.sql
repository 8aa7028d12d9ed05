-- Between a listing's bars, and where a window claims more. Any other end is missing_symbol's.
with sessions as (
    select venue, session_date, row_number() over (partition by venue order by session_date) as session_number
    from {{ ref('calendar_sessions') }}
),

holes as (
    select
        moves.series_id,
        moves.session_date as beside_date,
        moves.previous_date + 1 as first_date,
        moves.session_date - 1 as last_date
    from {{ ref('int_bar_moves') }} as moves
    inner join {{ ref('int_series') }} as series on moves.series_id = series.series_id
    left join sessions on series.venue = sessions.venue and moves.session_date = sessions.session_date
    left join sessions as earlier on series.venue = earlier.venue and moves.previous_date = earlier.session_date
    where
        moves.session_date - moves.previous_date > 1
        and coalesce(sessions.session_number - earlier.session_number > 1, true)
        and not coalesce({{ looks_relisted('moves') }}, false)
    union all
    select * from {{ ref('int_unfilled_windows') }}
),

calendar as (
    select min(session_date) as first_date, max(session_date) as last_date from sessions
),

-- A mistyped year would otherwise list every day until then.
in_calendar as (
    select
        holes.series_id,
        holes.beside_date,
        greatest(holes.first_date, calendar.first_date) as first_date,
        least(holes.last_date, calendar.last_date) as last_date
    from holes
    cross join calendar
),

absences as (
    select *, first_date + unnest(range(last_date - first_date + 1))::integer as session_date from in_calendar
)

-- Bars that cannot be priced are left out of the moves, but they are not missing.
select
    absences.series_id, absences.beside_date, min(absences.session_date) as first_date,
    max(absences.session_date) as last_date, count(*) as sessions
from absences
inner join {{ ref('int_series') }} as series on absences.series_id = series.series_id
inner join sessions on series.venue = sessions.venue and absences.session_date = sessions.session_date
anti join {{ ref('int_daily_bars') }} as bars
    on absences.series_id = bars.series_id and absences.session_date = bars.session_date
group by absences.series_id, absences.beside_date, absences.first_date
