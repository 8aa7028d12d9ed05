-- Several exchanges hold a closing auction, and the listing exchange's is the largest.
with late_trades as (
    select
        trades.*,
        tapes.regular_close_ns,
        trades.is_auction and trades.event_ns >= tapes.regular_close_ns as is_closing_auction
    from {{ ref('int_trades') }} as trades
    inner join {{ ref('int_tapes') }} as tapes on trades.tape_id = tapes.tape_id
    semi join {{ ref('int_traded_closes') }} as closes
        on tapes.symbol = closes.symbol and tapes.session_date = closes.session_date
    anti join {{ ref('int_busts') }} as busts on trades.tape_id = busts.tape_id and trades.trade_id = busts.trade_id
    where trades.event_ns >= tapes.regular_close_ns - 300000000000 and trades.is_live and trades.sets_last = 'yes'
)

select source, feed, dataset_id, source_file, source_row, symbol, session_date, event_ns, price, is_closing_auction
from late_trades
where is_closing_auction or event_ns <= regular_close_ns
qualify row_number() over (
        partition by tape_id order by if(is_closing_auction, size, null) desc nulls last, event_ns desc, row_order desc
    ) = 1
