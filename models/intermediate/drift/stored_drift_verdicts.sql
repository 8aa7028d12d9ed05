{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}

-- One step judges one more delivery of each history, since its verdict decides whether it joins the baseline.
with recursive steps as (
    select rule, history_id, position, baseline, released_position, departures, null::bigint as baseline_size
    from {{ ref('int_drift_starts') }}
    union all
    (
        with compared as (
            select
                rule,
                history_id,
                field,
                metric,
                measure,
                any_value(score) filter (where is_judged) as new_score,
                any_value(base) filter (where is_judged) as new_base,
                count(*) filter (where not is_judged) as history,
                median(level) filter (where not is_judged) as usual,
                quantile_cont(score, [0.2, 0.5, 0.8]) filter (where not is_judged) as scores,
                median(score) filter (where not is_judged and position >= released_position) as released_score,
                any_value(moved_fields) as moved_fields
            from (
                select
                    rule,
                    history_id,
                    released_position,
                    [departure.field for departure in departures] as moved_fields,
                    unnest(list_append(baseline, steps.position + 1)) as position,
                    unnest(list_append([false for _ in baseline], true)) as is_judged
                from steps
            ) as positions
            inner join {{ ref('int_drift_scores') }} using (history_id, position)
            group by all
        ),

        found as (
            select
                rule,
                history_id,
                list(struct_pack(field, metric, usual, usual_score, is_gross, "limit") order by field, metric)
                    as departures
            from ({{ drift_departures('compared') }}) as departed
            group by all
        )

        select
            steps.rule,
            steps.history_id,
            deliveries.position,
            if(
                found.departures is null or decisions.decision = 'release',
                list_append(steps.baseline, deliveries.position)[-starts."window":],
                steps.baseline
            ) as baseline,
            if(decisions.decision = 'release', deliveries.position, steps.released_position) as released_position,
            coalesce(found.departures, []) as departures,
            len(steps.baseline) as baseline_size
        from steps
        inner join {{ ref('int_drift_starts') }} as starts using (rule, history_id)
        left join found using (rule, history_id)
        inner join {{ ref('int_drift_deliveries') }} as deliveries
            on steps.history_id = deliveries.history_id and steps.position + 1 = deliveries.position
        left join {{ ref('stg_dataset_decisions') }} as decisions on deliveries.dataset_id = decisions.dataset_id
    )
)

select pending.partition_id, deliveries.dataset_id, steps.*
from steps
inner join {{ ref('int_drift_deliveries') }} as deliveries using (history_id, position)
inner join {{ ref('int_pending_partitions') }} as pending
    on deliveries.dataset_id = pending.dataset_id and pending.scope = 'history'
