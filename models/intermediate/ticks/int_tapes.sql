with tapes as (
    select
        tape_id,
        source,
        feed,
        symbol,
        session_date,
        lane,
        arg_min(dataset_id, row_order_base) as dataset_id,
        sum(rows)::bigint as rows,
        min(first_ns) as first_ns,
        max(last_ns) as last_ns,
        min(claim_start_ns) as claim_start_ns,
        max(claim_end_ns) as claim_end_ns
    from {{ ref('int_pending_slices') }}
    group by all
)

select
    tapes.*,
    datasets.role,
    datasets.venue,
    datasets.book,
    datasets.contiguous,
    datasets.condition_set,
    datasets.asset_class,
    datasets.is_one_sided,
    sessions.open_ns,
    sessions.close_ns,
    sessions.regular_open_ns,
    sessions.regular_close_ns,
    sessions.break_start_ns,
    sessions.break_end_ns
from tapes
inner join {{ ref('stg_datasets') }} as datasets on tapes.dataset_id = datasets.dataset_id
left join {{ ref('calendar_sessions') }} as sessions
    on datasets.venue = sessions.venue and tapes.session_date = sessions.session_date
