-- The pending part of {{ ref('stg_busts') }}
select
    tapes.tape_id,
    busts.dataset_id,
    busts.trade_id,
    busts.exchange,
    busts.start_at,
    busts.end_at,
    busts.min_price,
    busts.max_price
from {{ stored_rows('busts', ref('int_pending_slices')) }} as busts
inner join {{ ref('int_pending_slices') }} as slices on busts.part_id = slices.part_id and busts.symbol = slices.symbol
inner join {{ ref('int_tapes') }} as tapes
    on slices.source = tapes.source and slices.symbol = tapes.symbol and slices.session_date = tapes.session_date
where tapes.feed = 'trades'
