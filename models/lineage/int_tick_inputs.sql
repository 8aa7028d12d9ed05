{{ config(database='scratch', schema='main') }}

with errors as (
    select part_id, sum(hash(source_row)) as errors_hash from {{ ref('error_rows') }}
    group by all
),

meanings as (
    select sum(input_hash) as meanings_hash
    from (
        select hash(codes) as input_hash from {{ ref('int_sale_conditions') }} as codes  -- noqa: AL05
        union all
        select hash(codes) as input_hash from {{ source('config', 'correction_codes') }} as codes  -- noqa: AL05
    ) as settings
),

parts as (
    select part_id, sum(hash(symbol)) as symbols_hash from {{ ref('int_tick_slices') }}
    where feed in ('trades', 'quotes') and superseded_by is null
    group by all
)

-- hash() serves here: if it ever changes, sessions are hashed again and come out with the same versions.
select
    stored.part_id, stored.dataset_id, stored.source, stored.feed, stored.path, stored.session_date,
    datasets.state,
    described.condition_set,
    hash(sum(hash(
        stored.part_id, parts.symbols_hash, datasets.state, described.condition_set, errors.errors_hash,
        if(stored.feed = 'trades', meanings.meanings_hash, 0), build.code_hash
    )) over (partition by stored.source, stored.feed, stored.session_date)) as input_hash
from parts
inner join {{ ref('stg_parts') }} as stored on parts.part_id = stored.part_id
inner join {{ ref('datasets') }} as datasets on stored.dataset_id = datasets.dataset_id
inner join {{ ref('stg_datasets') }} as described on stored.dataset_id = described.dataset_id
left join errors on parts.part_id = errors.part_id
cross join meanings
cross join {{ source('runtime', 'build') }} as build
