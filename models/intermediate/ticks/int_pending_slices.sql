with slices as (
    select
        slices.*,
        parts.path,
        parts.file_number,
        case when slices.overlaps_dataset_id is null then '' else slices.dataset_id end as lane,
        min(slices.first_ns) over (partition by slices.dataset_id, slices.session_date) as dataset_first_ns
    from {{ ref('int_tick_slices') }} as slices
    inner join {{ ref('int_pending_partitions') }} as pending
        on pending.scope = 'session' and slices.source = pending.source and slices.session_date = pending.session_date
    inner join {{ ref('stg_parts') }} as parts on slices.part_id = parts.part_id
    where slices.superseded_by is null
)

select
    dense_rank() over (order by source, feed, session_date, symbol, lane)::integer as tape_id,
    part_id,
    path,
    dataset_id,
    source,
    feed,
    symbol,
    session_date,
    lane,
    rows,
    first_ns,
    last_ns,
    claim_start_ns,
    claim_end_ns,
    -- Added to source_row, this orders ties by file and then by row, whenever the files arrived.
    dense_rank() over (order by dataset_first_ns, dataset_id, file_number) << 36 as row_order_base
from slices
