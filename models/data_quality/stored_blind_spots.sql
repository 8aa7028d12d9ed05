{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}

{% set models = [
    'int_daily_blind_spots',
    'int_delivery_blind_spots',
    'int_drift_blind_spots',
    'int_price_blind_spots',
    'int_spike_blind_spots',
    'int_time_blind_spots',
    'int_written_blind_spots',
] %}

with blind_spots as (
    {% for name in models %}
        select * from {{ ref(name) }}
        {% if not loop.last %}union all by name{% endif %}
    {% endfor %}
),

by_rule as (
    select
        blind_spots.* replace (settings.rule as rule),
        settings.scope,
        blind_spots.dataset_id is null
        and settings.rule in (select written.rule from {{ ref('int_written_blind_spots') }} as written) as is_spread
    from blind_spots
    inner join {{ ref('int_rule_settings') }} as settings
        on blind_spots.kind = settings.kind and blind_spots.feed = settings.feed
    where settings.symbol is null and coalesce(blind_spots.rule, settings.rule) = settings.rule
),

slices as (
    select source, feed, symbol, dataset_id, sum(rows) as rows from {{ ref('int_pending_fact_slices') }}
    group by all
),

-- A whole series is one row, unless a ruleset may hide some of its deliveries for a second reason.
spread as (
    select * from by_rule
    where not is_spread
    union all
    select by_rule.* replace (slices.dataset_id as dataset_id, slices.rows as rows)
    from by_rule
    inner join slices
        on
            by_rule.source = slices.source and by_rule.feed = slices.feed
            and by_rule.symbol is not distinct from slices.symbol
    where by_rule.is_spread
),

-- Rows that a rule cannot see for two reasons count once.
by_symbol as (
    select
        {{ partition_of('spread.scope', 'spread') }} as partition_id,
        dataset_id,
        feed,
        symbol,
        session_date,
        rule,
        max(rows) as rows,
        min(reason) as reason,
        outcome
    from spread
    group by all
)

select partition_id, dataset_id, feed, rule, reason, outcome, sum(rows)::bigint as rows
from by_symbol
where partition_id in (select pending.partition_id from {{ ref('int_pending_partitions') }} as pending)
group by all
