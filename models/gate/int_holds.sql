{{ config(database='scratch', schema='main') }}

with datasets as (
    select datasets.dataset_id, standing.rows, policies.max_error_share, policies.max_gaps
    from {{ ref('stg_datasets') }} as datasets
    inner join {{ ref('int_standing_rows') }} as standing on datasets.dataset_id = standing.dataset_id
    inner join {{ ref('int_source_policies') }} as policies
        on datasets.source = policies.source and datasets.feed = policies.feed
),

-- A record that fails its schema waits in held_records, and the rest go on.
refused_records as (
    select dataset_id, source_file, source_row from {{ ref('held_records') }}
),

-- A bust is the venue's doing, and says nothing against the recording.
bad_rows as (
    select dataset_id, count(*) as rows
    from {{ ref('error_rows') }}
    anti join refused_records using (dataset_id, source_file, source_row)
    where kinds != ['busted']
    group by all
),

stretches as (
    select dataset_id, count(*) as flags, arg_min(rule || ': ' || detail, (event_ns, flag_id)) as first_detail
    from {{ ref('current_flags') }}
    where severity = 'error' and status != 'dismissed' and source_row is null
    group by all
)

select
    datasets.dataset_id,
    format(
        '{} of {} rows ({:.2f}%) carry error flags, and the limit is {:g}%',
        bad_rows.rows, datasets.rows, 100 * bad_rows.rows / datasets.rows, 100 * datasets.max_error_share
    ) as reason
from datasets
inner join bad_rows on datasets.dataset_id = bad_rows.dataset_id
where bad_rows.rows / datasets.rows > datasets.max_error_share
union all
select
    datasets.dataset_id,
    concat(
        'An error covers more than single rows (', stretches.first_detail, ')',
        ', and so do ' || nullif(stretches.flags - 1, 0) || ' more'
    ) as reason
from datasets
inner join stretches on datasets.dataset_id = stretches.dataset_id
where stretches.flags > datasets.max_gaps
union all
select
    conflicts.dataset_id,
    concat(
        sum(conflicts.rows), ' of its facts disagree with those of ', others.manifest, ', delivered at the same time (',
        min(concat_ws(' on ', conflicts.symbol, conflicts.first_date)), ' is one). ',
        'Give each its own "delivered_at", or name the wrong one in "supersedes"'
    ) as reason
from {{ ref('conflicting_facts') }} as conflicts
inner join {{ ref('stg_datasets') }} as others on conflicts.other_dataset_id = others.dataset_id
group by conflicts.dataset_id, others.manifest
union all
select dataset_id, reason from {{ ref('int_rule_holds') }}
