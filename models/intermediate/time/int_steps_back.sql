-- A tape can be out of order only where time steps back between two lines of its file. A file that is sorted by
-- symbol steps back as each symbol begins, which lies inside no tape.
with steps as (
    {% for feed in ['events', 'trades', 'quotes'] %}
        select
            part_id,
            symbol,
            source_row,
            lag(epoch_ns(event_at)) over {{ file_order() }} / 1e9 - epoch_ns(event_at) / 1e9 as seconds
        from {{ stored_rows(feed, ref('int_pending_slices')) }}
        qualify seconds > 0 and part_id = lag(part_id) over {{ file_order() }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

by_slice as (
    select
        slices.source,
        slices.feed,
        slices.session_date,
        min(slices.row_order_base + steps.source_row) as first_row_order,
        max(slices.row_order_base + steps.source_row) as last_row_order,
        max(steps.seconds) as seconds
    from steps
    inner join {{ ref('int_pending_slices') }} as slices
        on steps.part_id = slices.part_id and steps.symbol is not distinct from slices.symbol
    group by slices.source, slices.feed, slices.session_date, slices.part_id, slices.symbol
),

spans as (
    select tape_id, min(first_row_order) as first_row_order, max(last_row_order) as last_row_order
    from {{ ref('int_tick_buckets') }}
    group by tape_id
)

select tapes.tape_id, max(by_slice.seconds) as seconds
from {{ ref('int_tapes') }} as tapes
inner join spans on tapes.tape_id = spans.tape_id
inner join by_slice
    on tapes.source = by_slice.source and tapes.feed = by_slice.feed and tapes.session_date = by_slice.session_date
where by_slice.last_row_order > spans.first_row_order and by_slice.first_row_order <= spans.last_row_order
group by tapes.tape_id
