-- `departure` is a struct, which the linter takes for a table.
-- noqa: disable=RF01
with departures as (
    select verdicts.rule, verdicts.history_id, verdicts.position, unnest(verdicts.departures) as departure
    from {{ ref('stored_drift_verdicts') }} as verdicts
    semi join {{ ref('int_pending_partitions') }} using (partition_id)
),

scored as (
    select
        departures.rule,
        scores.*,
        departure.usual,
        departure.usual_score,
        departure.is_gross,
        departure."limit",
        starts.cadence_repeats
    from departures
    inner join {{ ref('int_drift_starts') }} as starts using (rule, history_id)
    inner join {{ ref('int_drift_scores') }} as scores
        on
            departures.history_id = scores.history_id and departures.position = scores.position
            and departure.field = scores.field and departure.metric = scores.metric
),

-- "The third Friday" and "the first working day" wander by some days from month to month.
cadences (days, slack_days) as (
    values (7.0, 0), (30.44, 6)
),

-- All earlier deliveries count here, flagged or not. One period may be missed, as on a holiday.
earlier as (
    select
        scored.rule,
        scored.dataset_id,
        scored.field,
        scored.metric,
        scored.cadence_repeats,
        cadences.days,
        scored.cadence_date - past.cadence_date as days_ago,
        round(days_ago / cadences.days) as periods_ago,
        periods_ago > 0 and abs(days_ago - periods_ago * cadences.days) <= cadences.slack_days as is_in_step,
        abs(past.score - scored.score) < abs(scored.score - scored.usual_score) / 2 as is_alike
    from scored
    cross join cadences
    inner join {{ ref('int_drift_scores') }} as past
        on
            scored.history_id = past.history_id and scored.field = past.field and scored.metric = past.metric
            and scored.position > past.position
    where days_ago between 0 and (scored.cadence_repeats + 1) * cadences.days + cadences.slack_days
),

since_first_alike as (
    select * from earlier
    qualify days_ago <= max(days_ago) filter (where is_alike) over (partition by rule, dataset_id, field, metric, days)
),

-- A fault that simply persists is in step with every cadence, so the metric must also come back in between.
regular as (
    select rule, dataset_id, field, metric
    from since_first_alike
    group by rule, dataset_id, field, metric, cadence_repeats, days
    having
        count(distinct periods_ago) filter (where is_alike and is_in_step) >= cadence_repeats
        and count(*) filter (where is_alike) <= least(count(*) * 0.4, 3 * (cadence_repeats + 1))
)

select * exclude (cadence_repeats) from scored
anti join regular using (rule, dataset_id, field, metric)
