-- A market feed's ids are its symbols, which repeat by nature.
with pending as (
    select deliveries.*
    from {{ ref('int_drift_deliveries') }} as deliveries
    semi join {{ ref('int_pending_partitions') }} as partitions
        on deliveries.dataset_id = partitions.dataset_id and partitions.scope = 'metrics'
),

ids as (
    select dataset_id, record_id as id, is_previous from {{ ref('int_records') }}
    union all
    select distinct pending.dataset_id, slices.symbol as id, slices.dataset_id != pending.dataset_id as is_previous
    from (select *, unnest([dataset_id, previous_id]) as listed_id from pending) as pending
    inner join {{ ref('stg_slices') }} as slices on pending.listed_id = slices.dataset_id
    where pending.feed != 'instruments'
),

by_id as (
    select dataset_id, count(*) filter (where not is_previous) as copies, bool_or(is_previous) as was_delivered
    from ids
    where id is not null
    group by dataset_id, id
)

select
    pending.dataset_id,
    pending.rows,
    pending.previous_id,
    count(*) filter (where by_id.copies > 0) as ids,
    count(*) filter (where by_id.was_delivered) as previous_ids,
    count(*) filter (where not by_id.was_delivered) as ids_entered,
    count(*) filter (where by_id.copies = 0) as ids_left,
    if(pending.feed in ('records', 'instruments'), sum(greatest(by_id.copies - 1, 0)), null) as duplicate_ids,
    sum(by_id.copies) filter (where by_id.was_delivered) as compared
from pending
left join by_id on pending.dataset_id = by_id.dataset_id
group by pending.dataset_id, pending.rows, pending.previous_id, pending.feed
