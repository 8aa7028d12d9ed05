-- One fault moves several of a field's metrics. The gravest and most telling one speaks for them.
with surprises as (
    select surprises.*, measures.scale, measures.wording
    from {{ ref('int_drift_surprises') }} as surprises
    inner join {{ ref('drift_measures') }} as measures using (measure)
    qualify row_number() over (
            partition by rule, dataset_id, field, if(field = '', metric, null)
            order by is_gross desc, measures.rank asc, round(abs(level - usual), 2) desc, level desc, metric asc
        ) = 1
),

breaches as (
    select
        surprises.rule,
        deliveries.source,
        deliveries.feed,
        deliveries.symbol,
        surprises.* exclude (rule),
        surprises.cadence_date as session_date,
        null as event_ns,
        null as end_ns,
        surprises.level as observed,
        surprises."limit" as threshold,
        concat(
            nullif(field, '') || ': ',
            format(wording, {{ drift_figure('usual') }}, {{ drift_figure('level') }}, substr(metric, len(measure) + 2)),
            ' (' || nullif(array_to_string(names[:5], ', '), '') || ')'
        ) as detail
    from surprises
    inner join {{ ref('int_drift_deliveries') }} as deliveries using (dataset_id)
    inner join {{ ref('int_standing_rows') }} as standing using (dataset_id)
    where standing.superseded_by is null
)

{{ stretch_flags('breaches', severity_cap="if(is_gross, null, 'warning')", subject="concat(field, '/', metric)") }}
