-- What a rule that stays within one delivery may read: its stored rows, and which of its facts are superseded.
with successors as (
    select dataset_id, sum(hash(symbol, newer_id)) as successors_hash
    from (
        select dataset_id, symbol, newer_id from {{ ref('int_superseding_slices') }}
        union all
        select dataset_id, symbol, voided_by as newer_id from {{ ref('int_fact_slices') }}
    )
    where newer_id is not null
    group by all
)

select
    datasets.source,
    datasets.dataset_id,
    hash(sum(parts.part_id), any_value(successors.successors_hash)) as input_hash
from {{ ref('stg_datasets') }} as datasets
left join {{ ref('stg_parts') }} as parts on datasets.dataset_id = parts.dataset_id
left join successors on datasets.dataset_id = successors.dataset_id
where datasets.load_state = 'loaded'
group by all
