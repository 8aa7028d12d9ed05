{{ config(materialized='view_over_slices', meta={'slices': 'int_revised_slices'}) }}

with facts as (
    {{ keyed_facts(ref('int_revised_slices'), 'series_id, part_id, source_row, row_order, delivered_ns, is_held') }}
)

select
    facts.series_id,
    facts.fact_date,
    facts.fact_name,
    facts.row_order,
    facts.value_hash,
    facts.is_held,
    least(facts.delivered_ns, superseded.superseded_ns) as known_ns,
    case when superseded.is_withdrawn and held.dataset_id is null then superseded.superseded_ns end as withdrawn_ns,
    -- Of the rows that carry one version, the first that is neither held nor superseded stands for it.
    (facts.is_held::bigint << 62) + ((superseded.part_id is not null)::bigint << 61) + facts.row_order as carrier_rank
from facts
left join {{ ref('superseded_facts') }} as superseded
    on facts.part_id = superseded.part_id and facts.source_row = superseded.source_row
left join {{ ref('int_held_datasets') }} as held on superseded.superseded_by = held.dataset_id
where facts.fact_date is not null
