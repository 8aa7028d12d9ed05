with replaced as (
    select dataset_id, rows, superseded_by from {{ ref('int_tick_slices') }}
    union all
    select dataset_id, rows, voided_by as superseded_by from {{ ref('int_fact_slices') }}
    union all
    select dataset_id, 1 as rows, superseded_by from {{ ref('superseded_facts') }}
    union all
    -- Records have no symbol-sessions, so a delivery of them is replaced as a whole.
    select
        older.dataset_id,
        older.rows - older.skipped_rows - older.unreadable_rows as rows,
        arg_min(pairs.newer_id, pairs.delivery_order) as superseded_by
    from {{ ref('int_supersessions') }} as pairs
    inner join {{ ref('stg_datasets') }} as older on pairs.older_id = older.dataset_id
    where older.feed = 'records'
    group by all
),

superseded as (
    select dataset_id, sum(rows) as rows, min(superseded_by) as superseded_by
    from replaced
    where superseded_by is not null
    group by all
)

select
    datasets.dataset_id,
    (datasets.rows - datasets.skipped_rows - coalesce(superseded.rows, 0))::bigint as rows,
    (datasets.rows - datasets.skipped_rows - datasets.unreadable_rows - coalesce(superseded.rows, 0))::bigint
        as readable_rows,
    case when readable_rows = 0 then superseded.superseded_by end as superseded_by
from {{ ref('stg_datasets') }} as datasets
left join superseded on datasets.dataset_id = superseded.dataset_id
where datasets.load_state = 'loaded'
