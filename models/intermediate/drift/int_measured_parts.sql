with pending as (
    select deliveries.*
    from {{ ref('int_drift_deliveries') }} as deliveries
    semi join {{ ref('int_pending_partitions') }} as partitions
        on deliveries.dataset_id = partitions.dataset_id and partitions.scope = 'metrics'
),

needed as (
    select dataset_id as measured_id, dataset_id, false as is_previous, rows from pending
    union all
    select dataset_id as measured_id, previous_id as dataset_id, true as is_previous, rows from pending
    where feed in ('records', 'instruments')
)

select needed.*, parts.part_id, parts.feed, parts.path
from needed
inner join {{ ref('stg_parts') }} as parts on needed.dataset_id = parts.dataset_id
where parts.feed != 'unreadable'
