{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}
-- depends_on: {{ ref('int_pending_partitions') }}

with simultaneous as (
    select series_id, delivered_ns, is_filler from {{ ref('int_pending_fact_slices') }}
    where symbol is not null
    group by all
    having min(turn) != max(turn)
),

-- Two different rows within one delivery are a matter for the duplicate rule.
facts as (
    select
        partition_id, series_id, delivered_ns, is_filler, fact_date, fact_name, dataset_id, symbol,
        arg_max(value_hash, row_order) as value_hash
    from ({{ keyed_facts(
        ref('int_pending_fact_slices'),
        'partition_id, series_id, delivered_ns, is_filler, dataset_id, symbol, part_id, source_row, row_order'
    ) }})
    semi join simultaneous using (series_id, delivered_ns, is_filler)
    anti join {{ ref('superseded_facts') }} using (part_id, source_row)
    group by all
)

select
    facts.partition_id,
    facts.dataset_id,
    others.dataset_id as other_dataset_id,
    facts.symbol,
    nullif(min(facts.fact_date), date 'epoch') as first_date,
    count(*) as rows
from facts
inner join facts as others using (series_id, delivered_ns, is_filler, fact_date, fact_name)
where facts.value_hash != others.value_hash
group by all
