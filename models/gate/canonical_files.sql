with promoted as (
    select
        slices.part_id,
        slices.source,
        slices.feed,
        concat('date=', slices.session_date) as partition_name,
        list(slices.symbol order by slices.symbol) filter (where slices.superseded_by is not null) as left_out_symbols
    from {{ ref('int_tick_slices') }} as slices
    inner join {{ ref('datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    where datasets.state = 'promoted'
    group by all
    having bool_or(slices.superseded_by is null)
    union all
    select
        parts.part_id,
        parts.source,
        parts.feed,
        'table=' || url_encode(coalesce(described.table_name, 'records')) as partition_name,
        null as left_out_symbols
    from {{ ref('stg_parts') }} as parts
    inner join {{ ref('datasets') }} as datasets on parts.dataset_id = datasets.dataset_id
    inner join {{ ref('stg_datasets') }} as described on parts.dataset_id = described.dataset_id
    where datasets.state = 'promoted' and parts.feed = 'records'
),

errors as (
    select part_id, sum(hash(source_row, kinds)) as errors_hash
    from {{ ref('error_rows') }}
    group by all
)

select
    concat(promoted.feed, '/source=', url_encode(promoted.source), '/', promoted.partition_name) as folder,
    concat(parts.dataset_id, '-', parts.file_number, '.parquet') as file_name,
    parts.dataset_id,
    parts.part_id,
    parts.path,
    promoted.left_out_symbols,
    hash(parts.path, promoted.left_out_symbols, errors.errors_hash) as file_hash
from promoted
inner join {{ ref('stg_parts') }} as parts on promoted.part_id = parts.part_id
left join errors on promoted.part_id = errors.part_id
