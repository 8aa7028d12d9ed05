{{ config(database='tapecheck', contract={'enforced': true}) }}

with breaches as (
    select dataset_id, rule, count(*) as breaches
    from {{ ref('stored_flags') }}
    group by all
),

-- A blind spot with no dataset lies on every delivery of a series.
placed_blind_spots as (
    select dataset_id, rule, reason, outcome, rows from {{ ref('stored_blind_spots') }}
    where dataset_id is not null
    union all
    select slices.dataset_id, spots.rule, spots.reason, spots.outcome, sum(slices.rows) as rows
    from {{ ref('stored_blind_spots') }} as spots
    inner join {{ ref('int_fact_slices') }} as slices using (partition_id, feed)
    where spots.dataset_id is null and slices.voided_by is null
    group by all
),

blind_spots as (
    select
        dataset_id,
        rule,
        sum(rows) as rows,
        string_agg(distinct reason, '; ' order by reason) as reasons,
        min(outcome) as invalid_outcome,
        min(reason) filter (where outcome is not null) as why_invalid
    from placed_blind_spots
    group by all
),

-- Every check that should have run, so that one that did not is listed too.
checks as (
    select
        datasets.dataset_id,
        settings.rule,
        settings.kind,
        rules.breach_limit,
        blind_spots.invalid_outcome,
        coalesce(breaches.breaches, 0) as breaches,
        -- A rule on the delivery as a whole also judges its unreadable rows, and an empty one.
        settings.scope in ('dataset', 'history', 'source') and settings.kind != 'formula' as is_on_delivery,
        if(is_on_delivery, standing.rows, standing.readable_rows) as rows_offered,
        if(
            blind_spots.invalid_outcome is null and unchecked.rule is null,
            greatest(0, rows_offered - coalesce(blind_spots.rows, 0)), 0
        )::bigint as rows_checked,
        case
            when datasets.load_state != 'loaded' then 'The dataset is ' || datasets.load_state
            when standing.superseded_by is not null then 'The dataset is superseded'
            when blind_spots.why_invalid is not null then blind_spots.why_invalid
            when unchecked.rule is not null then 'A narrowed run left rows unchecked. Run a whole build'
            when rows_checked = 0 and blind_spots.reasons is not null then blind_spots.reasons
            when rows_checked = 0 and not is_on_delivery then 'The dataset has no readable rows'
        end as why_not_evaluated,
        blind_spots.rows || ' rows not checked: ' || blind_spots.reasons as caveat
    from {{ ref('stg_datasets') }} as datasets
    inner join {{ ref('int_checks') }} as settings on datasets.dataset_id = settings.dataset_id
    inner join {{ ref('stg_rules') }} as rules on settings.rule = rules.rule
    left join {{ ref('int_unchecked') }} as unchecked
        on datasets.dataset_id = unchecked.dataset_id and settings.rule = unchecked.rule
    left join {{ ref('int_standing_rows') }} as standing on datasets.dataset_id = standing.dataset_id
    left join breaches on datasets.dataset_id = breaches.dataset_id and settings.rule = breaches.rule
    left join blind_spots on datasets.dataset_id = blind_spots.dataset_id and settings.rule = blind_spots.rule
)

select
    dataset_id,
    rule,
    kind,
    case
        when invalid_outcome is not null then invalid_outcome
        when breaches > breach_limit then 'over_limit'
        when breaches > 0 then 'breached'
        when why_not_evaluated is not null then 'not_evaluated'
        else 'passed'
    end as outcome,
    rows_checked,
    breaches,
    coalesce(why_not_evaluated, caveat) as message
from checks
