-- Near zero, a move of one tick is a huge return, and through zero there is no return at all. Such a tape
-- is measured in a fixed unit instead: its usual price, or a thousand ticks where that is more.
with prices as (
    select trades.tape_id, trades.price, count(*) as trades
    from {{ ref('int_trades') }} as trades
    inner join {{ ref('int_price_tapes') }} as tapes on trades.tape_id = tapes.tape_id
    where tapes.is_signed and trades.is_at_market and isfinite(trades.price)
    group by trades.tape_id, trades.price
),

steps as (
    select *, price - lag(price) over (partition by tape_id order by price) as step
    from prices
)

select
    steps.tape_id,
    greatest(
        abs(max_by(steps.price, (steps.trades, steps.price))), 1000 * coalesce(tapes.tick_size, min(steps.step), 1)
    ) as price_unit
from steps
inner join {{ ref('int_price_tapes') }} as tapes on steps.tape_id = tapes.tape_id
group by steps.tape_id, tapes.tick_size, tapes.asset_class
having min(steps.price) < 1 or contains(tapes.asset_class, 'spread')
