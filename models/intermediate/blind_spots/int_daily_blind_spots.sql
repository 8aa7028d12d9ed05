with slices as (
    select * from {{ ref('int_pending_fact_slices') }}
    where feed in ('daily_bars', 'closes')
),

series as (
    select series_id, count(*) as bars from {{ ref('int_bar_moves') }}
    group by all
),

references_held as (
    select series_id, min(session_date) as first_date, max(session_date) as last_date
    from {{ ref('int_compared_bars') }}
    group by all
),

closes_held as (
    select source, feed, symbol, min(session_date) as first_date, max(session_date) as last_date
    from {{ ref('int_compared_closes') }}
    group by all
),

zscore_settings as (
    {{ rule_settings('zscore', ref('int_series'), window='integer') }}
),

blind_slices as (
    select
        slices.*, unnest(['return_spike', 'bad_bar', 'stale_bar', 'split_mismatch']) as kind,
        'The series has no other bar to compare with' as reason
    from slices
    left join series using (series_id)
    where coalesce(series.bars, 0) < 2
    union all
    select slices.*, 'zscore' as kind, 'The series is shorter than half of the window' as reason
    from slices
    inner join zscore_settings as settings using (series_id)
    left join series using (series_id)
    where coalesce(series.bars, 0) - 2 < settings."window" / 2
    union all
    select *, 'currency' as kind, 'The bars name no currency or exchange' as reason
    from slices
    anti join {{ ref('int_bar_labels') }} using (series_id)
    union all
    select *, 'dividend_mismatch' as kind, 'No dividend is listed for these dates' as reason
    from slices
    anti join {{ ref('int_dividend_days') }} using (series_id)
    union all
    select *, unnest(['missing_dates', 'outside_session']) as kind, 'The calendar starts later' as reason
    from slices
    where last_date
        < (
            select min(session_date) from {{ ref('calendar_sessions') }} as sessions
            where sessions.venue = slices.venue
        )
    union all
    select slices.*, 'cross_source' as kind, 'No reference source covers these dates' as reason
    from slices
    anti join references_held as held
        on slices.series_id = held.series_id
            and slices.first_date <= held.last_date
            and slices.last_date >= held.first_date
    union all
    select slices.*, 'close_mismatch' as kind, 'No official close meets an unadjusted or split-adjusted bar' as reason
    from slices
    anti join closes_held as held
        on slices.source = held.source and slices.symbol = held.symbol and held.feed != 'trades'
            and slices.first_date <= held.last_date and slices.last_date >= held.first_date
),

blind_tapes as (
    select tapes.tape_id, 'close_mismatch' as kind, 'No official close, or no trade near the close' as reason
    from {{ ref('int_tapes') }} as tapes
    anti join {{ ref('int_compared_closes') }} using (source, feed, symbol, session_date)
)

select
    kind,
    null::varchar as rule,
    source,
    feed,
    dataset_id,
    symbol,
    null::date as session_date,
    sum(rows)::bigint as rows,
    reason
from blind_slices
group by all
union all by name
{{ tape_blind_spots('blind_tapes') }}
