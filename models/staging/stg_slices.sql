with listed as (
    select unnest(slices, recursive := true)
    from {{ ref('deliveries') }}
    where load_state = 'loaded'
)

select
    listed.part_id,
    parts.dataset_id,
    parts.source,
    parts.feed,
    parts.session_date,
    listed.symbol,
    listed.rows,
    listed.first_ns,
    listed.last_ns
from listed
inner join {{ ref('stg_parts') }} as parts on listed.part_id = parts.part_id
