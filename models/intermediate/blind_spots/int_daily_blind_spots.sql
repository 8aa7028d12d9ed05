with slices as not materialized (
    select * from {{ ref('int_pending_fact_slices') }}
    where feed in ('daily_bars', 'closes')
),

lengths as (
    select series_id, count(*) as bars from {{ ref('int_bar_moves') }}
    group by all
),

series as (
    select series.*, coalesce(lengths.bars, 0) as bars
    from {{ ref('int_series') }} as series
    left join lengths using (series_id)
    where series.before_turn is null
),

comparisons as (
    select series_id, 'cross_source' as kind, min(session_date) as first_date, max(session_date) as last_date
    from {{ ref('int_compared_bars') }}
    group by all
    union all
    select series.series_id, 'close_mismatch' as kind, min(held.session_date), max(held.session_date)  -- noqa: AL03
    from {{ ref('int_compared_closes') }} as held
    inner join series on held.source = series.source and held.symbol = series.symbol and held.feed != 'trades'
    group by series.series_id, held.feed
),

compared as (
    select distinct series_id, kind from comparisons
),

wants (kind, reason) as (
    values
    ('cross_source', 'No reference source covers these dates'),
    ('close_mismatch', 'No official close meets an unadjusted or split-adjusted bar')
),

zscore_settings as (
    {{ rule_settings('zscore', 'series', window='integer') }}
),

blind_series as (
    select
        series_id, unnest(['return_spike', 'bad_bar', 'stale_bar', 'split_mismatch']) as kind,
        'The series has no other bar to compare with' as reason
    from series
    where bars < 2
    union all
    select series_id, 'zscore' as kind, 'The series is shorter than half of the window' as reason
    from zscore_settings
    where bars - 2 < "window" / 2
    union all
    select series_id, 'currency' as kind, 'The bars name no currency or exchange' as reason
    from series
    anti join {{ ref('int_bar_labels') }} using (series_id)
    union all
    select series_id, 'dividend_mismatch' as kind, 'No dividend is listed for these dates' as reason
    from series
    anti join {{ ref('int_dividend_days') }} using (series_id)
    union all
    select series.series_id, wants.*
    from series
    cross join wants
    anti join comparisons using (series_id, kind)
),

blind_slices as (
    select *, unnest(['missing_dates', 'outside_session']) as kind, 'The calendar starts later' as reason
    from slices
    where last_date
        < (
            select min(session_date) from {{ ref('calendar_sessions') }} as sessions
            where sessions.venue = slices.venue
        )
    union all
    select slices.*, wants.*
    from slices
    inner join compared on slices.series_id = compared.series_id
    inner join wants on compared.kind = wants.kind
    anti join comparisons as held
        on slices.series_id = held.series_id and wants.kind = held.kind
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
-- With no dataset, a row stands for every delivery of the series.
select series.source, series.feed, series.symbol, blind_series.kind, blind_series.reason
from blind_series
inner join series on blind_series.series_id = series.series_id
union all by name
{{ tape_blind_spots('blind_tapes') }}
