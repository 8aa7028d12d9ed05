with checks as (
    select * from {{ ref('int_checks') }}
    where is_in_run and (formula is not null or row_filter is not null)
),

pending as (
    select distinct dataset_id, rule, kind, formula, row_filter, identifier
    from ({{ dataset_partitions('checks') }}) as placed
    semi join {{ ref('int_pending_partitions') }} using (partition_id)
),

files as (
    select dataset_id, list(path order by path) as paths
    from {{ ref('stg_parts') }}
    where feed != 'unreadable'
    group by all
)

select
    pending.* replace (coalesce(narrowing.identifier, pending.identifier) as identifier),
    datasets.source,
    datasets.feed,
    datasets.venue,
    datasets.symbol,
    datasets.table_name,
    make_timestamp_ns(datasets.delivered_ns)::timestamp as delivered_at,
    coalesce(files.paths, ['empty/' || datasets.feed || '.parquet']) as paths
from pending
inner join {{ ref('stg_datasets') }} as datasets on pending.dataset_id = datasets.dataset_id
inner join {{ ref('int_standing_rows') }} as standing on pending.dataset_id = standing.dataset_id
left join files on pending.dataset_id = files.dataset_id
cross join {{ source('runtime', 'narrowing') }} as narrowing
where standing.superseded_by is null
order by datasets.delivery_order, pending.rule
