with listed as (
    select
        dataset_id,
        source,
        unnest(parts) as part
    from {{ ref('deliveries') }}
    where load_state = 'loaded'
)

select
    part.part_id,
    dataset_id,
    source,
    part.feed,
    part.path,
    part.source_file,
    part.file_number,
    part.session_date,
    part.rows
from listed
