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

-- Rows that a rule cannot see for two reasons count once.
by_symbol as (
    select
        {{ partition_of('settings.scope', 'blind_spots') }} as partition_id,
        blind_spots.dataset_id,
        blind_spots.symbol,
        blind_spots.session_date,
        settings.rule,
        max(blind_spots.rows) as rows,
        min(blind_spots.reason) as reason,
        blind_spots.outcome
    from blind_spots
    inner join {{ ref('int_rule_settings') }} as settings
        on blind_spots.kind = settings.kind and blind_spots.feed = settings.feed
    where settings.symbol is null and coalesce(blind_spots.rule, settings.rule) = settings.rule
    group by all
)

select partition_id, dataset_id, rule, reason, outcome, sum(rows)::bigint as rows
from by_symbol
where partition_id in (select pending.partition_id from {{ ref('int_pending_partitions') }} as pending)
group by all
