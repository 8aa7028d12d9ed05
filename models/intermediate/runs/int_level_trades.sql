-- A level is a stretch of trades with no jump from one to the next.
with trades as (
    select trades.*, settings.rule, settings.min_jump, ln(trades.positive_price) as x
    from {{ ref('int_market_trades') }} as trades
    inner join {{ ref('int_run_screen') }} as settings on trades.tape_id = settings.tape_id
),

jumps as (
    select *, abs(x - lag(x) over in_order) > min_jump as is_jump, row_number() over in_order as tape_position
    from trades
    window in_order as (partition by rule, tape_id order by event_ns, row_order)
)

select
    rule, tape_id, dataset_id, source_file, source_row, event_ns, tape_position, price, x,
    count(case when is_jump then 1 end) over (partition by rule, tape_id order by tape_position) as level
from jumps
