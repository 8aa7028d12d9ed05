-- A delivery's metrics depend on it and the one before. Its verdict depends on all before it, and on releases.
with contents as (
    select
        deliveries.*,
        hash(inputs.input_hash, deliveries.rows) as content_hash,
        hash(
            content_hash, deliveries.position, deliveries.cadence_date, deliveries.successors_hash,
            hours.open_hours, decisions.decision
        ) as step_hash
    from {{ ref('int_drift_deliveries') }} as deliveries
    inner join {{ ref('int_dataset_inputs') }} as inputs using (dataset_id)
    left join {{ ref('int_open_hours') }} as hours using (dataset_id)
    left join {{ ref('stg_dataset_decisions') }} as decisions using (dataset_id)
)

select 'metrics' as scope, source, dataset_id, hash(content_hash, lag(content_hash) over history) as input_hash
from contents
window history as (partition by history_id, if(is_follow_up, dataset_id, null) order by position)
union all
select 'history' as scope, source, dataset_id, hash(sum(step_hash) over history) as input_hash
from contents
window history as (partition by history_id, if(is_follow_up, dataset_id, null) order by position)
