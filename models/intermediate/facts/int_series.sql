with series as (
    select series_id, source, feed, symbol, arg_max(venue, turn) as venue, arg_max(role, turn) as role
    from {{ ref('int_pending_fact_slices') }}
    where feed in ('daily_bars', 'closes')
    group by all
),

-- Bars that a delivery replaced are judged in a replay: the series as it stood just before. A wrong
-- run is told from the right one by its length, so the context grows with the stretch.
replays as (
    select
        series_id,
        turn,
        min(session_date) as first_date,
        max(session_date) as last_date,
        (45 + 2 * (max(session_date) - min(session_date)))::integer as context_days
    from {{ ref('int_repriced_bars') }}
    where not {{ is_same_bar('old', 'new') }}
    group by all
)

select
    *,
    series_id as live_series_id,
    null::bigint as before_turn,
    null::date as replay_start_date,
    null::date as replay_end_date
from series
union all
select
    series.* replace ((-row_number() over (order by replays.series_id, replays.turn))::integer as series_id),
    series.series_id as live_series_id,
    replays.turn as before_turn,
    replays.first_date - replays.context_days as replay_start_date,
    replays.last_date + replays.context_days as replay_end_date
from replays
inner join series on replays.series_id = series.series_id
