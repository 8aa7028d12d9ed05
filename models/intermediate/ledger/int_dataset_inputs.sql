-- What a rule that stays within one delivery may read: its stored rows.
select
    datasets.source,
    datasets.dataset_id,
    hash(sum(parts.part_id)) as input_hash
from {{ ref('stg_datasets') }} as datasets
left join {{ ref('stg_parts') }} as parts on datasets.dataset_id = parts.dataset_id
where datasets.load_state = 'loaded'
group by all
