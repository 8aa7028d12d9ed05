-- Nothing says which of two different rows is right, so both are flagged. An exact repeat counts once, and passes.
with settings as (
    {{ rule_settings('duplicate', ref('int_series')) }}
),

{% set origin = 'series_id, source, feed, dataset_id, source_file, source_row, symbol, session_date, event_ns, turn' %}
delivered as not materialized (
    select {{ origin }}, close, hash(open, high, low, close, volume, currency) as value_hash
    from {{ ref('int_daily_rows') }}
    union all
    select {{ origin }}, close, hash(close) as value_hash from {{ ref('int_closes') }}
),

clashes as (
    select series_id, turn, session_date, count(*) as observed
    from delivered
    group by all
    having min(value_hash) != max(value_hash)
),

duplicates as (
    select
        delivered.*,
        settings.rule,
        clashes.observed,
        1 as threshold,
        concat('One of ', clashes.observed, ' rows for this date that differ. Its close is ', delivered.close) as detail
    from delivered
    inner join clashes using (series_id, turn, session_date)
    inner join settings using (series_id)
    where delivered.symbol is not null
)

{{ row_flags('duplicates') }}
