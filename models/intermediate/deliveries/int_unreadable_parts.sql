select parts.part_id, parts.feed, parts.path
from {{ ref('stg_parts') }} as parts
inner join {{ ref('int_pending_partitions') }} as pending on parts.dataset_id = pending.dataset_id
where parts.feed = 'unreadable' and pending.scope = 'dataset'
