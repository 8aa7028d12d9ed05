-- Users' SQL runs apart from this database, in int_formula_findings, so that an error in it aborts nothing.
with breaches as (
    select findings.*, datasets.source, datasets.feed, null as observed, null as threshold
    from {{ ref('int_formula_findings') }} as findings
    inner join {{ ref('stg_datasets') }} as datasets on findings.dataset_id = datasets.dataset_id
    where findings.finding = 'breach'
)

{{ row_flags('breaches') }}
