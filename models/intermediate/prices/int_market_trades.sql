{{ config(materialized='view') }}

select
    trades.tape_id,
    trades.dataset_id,
    trades.source_file,
    trades.source_row,
    trades.row_order,
    trades.event_ns,
    trades.price,
    trades.is_auction,
    case
        when near_zero.price_unit is null then trades.price
        else exp(greatest(-700, least(700, trades.price / near_zero.price_unit)))
    end as positive_price
from {{ ref('int_trades') }} as trades
left join {{ ref('int_near_zero_tapes') }} as near_zero on trades.tape_id = near_zero.tape_id
where trades.is_at_market and isfinite(trades.price) and (trades.price > 0 or near_zero.price_unit is not null)
