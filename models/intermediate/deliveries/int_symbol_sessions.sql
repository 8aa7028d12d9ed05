-- A stray row on a closed day makes no session.
with slices as (
    select
        slices.*,
        datasets.venue,
        min(slices.symbol) over delivery = max(slices.symbol) over delivery as is_own_file
    from {{ ref('int_tick_slices') }} as slices
    inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    semi join {{ ref('calendar_sessions') }} as sessions
        on datasets.venue = sessions.venue and slices.session_date = sessions.session_date
    where slices.feed in ('trades', 'quotes') and slices.superseded_by is null and slices.symbol is not null
    window delivery as (partition by slices.dataset_id)
)

select
    source,
    feed,
    venue,
    session_date,
    dense_rank() over (partition by source, feed, venue order by session_date) as session_number,
    symbol,
    sum(rows)::bigint as rows,
    bool_and(is_own_file) as is_own_file,
    arg_min(dataset_id, delivery_order) as dataset_id,
    min(claim_start_ns) as claim_start_ns,
    max(claim_end_ns) as claim_end_ns
from slices
group by source, feed, venue, session_date, symbol
