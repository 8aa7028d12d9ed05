with slices as not materialized (
    select * from {{ ref('int_tick_slices') }}
    where feed in ('trades', 'quotes') and superseded_by is null and symbol is not null
),

parts as (
    select part_id, dataset_id, source, feed, session_date, min(symbol) as first_symbol, max(symbol) as last_symbol
    from slices
    group by all
),

-- A stray row on a closed day makes no session.
numbered as (
    select
        parts.part_id,
        datasets.venue,
        dense_rank() over (partition by parts.source, parts.feed, datasets.venue order by parts.session_date)
            as session_number,
        min(parts.first_symbol) over delivery = max(parts.last_symbol) over delivery as is_own_file
    from parts
    inner join {{ ref('stg_datasets') }} as datasets on parts.dataset_id = datasets.dataset_id
    semi join {{ ref('calendar_sessions') }} as sessions
        on datasets.venue = sessions.venue and parts.session_date = sessions.session_date
    window delivery as (partition by parts.dataset_id)
)

select
    slices.source,
    slices.feed,
    numbered.venue,
    slices.session_date,
    numbered.session_number,
    slices.symbol,
    sum(slices.rows)::bigint as rows,
    bool_and(numbered.is_own_file) as is_own_file,
    arg_min(slices.dataset_id, slices.delivery_order) as dataset_id,
    min(slices.claim_start_ns) as claim_start_ns,
    max(slices.claim_end_ns) as claim_end_ns
from slices
inner join numbered on slices.part_id = numbered.part_id
group by all
