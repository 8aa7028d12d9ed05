with pending as (
    select deliveries.* from {{ ref('int_drift_deliveries') }} as deliveries
    semi join {{ ref('int_pending_partitions') }} as partitions
        on deliveries.dataset_id = partitions.dataset_id and partitions.scope = 'history'
),

settings as (
    {{ rule_settings('drift', 'pending', min_history='integer') }}
)

select
    'drift' as kind,
    settings.rule,
    settings.source,
    settings.feed,
    settings.dataset_id,
    standing.rows,
    case
        when settings.is_follow_up then 'It corrects, adds to or was replaced by another delivery'
        when verdicts.baseline_size < settings.min_history
            then format(
                    'The history is short: {} earlier deliveries of the {} needed',
                    verdicts.baseline_size,
                    settings.min_history
                )
        when settings.rows = 0 and hours.open_hours = 0 then 'It is empty, and the venue was closed in its window'
    end as reason
from settings
inner join {{ ref('int_standing_rows') }} as standing using (dataset_id)
left join {{ ref('stored_drift_verdicts') }} as verdicts using (rule, dataset_id)
left join {{ ref('int_open_hours') }} as hours using (dataset_id)
where reason is not null
