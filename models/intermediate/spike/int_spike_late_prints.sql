-- A late or derivatively priced trade has no neighbours in time to be judged by, yet it can set a bar's high
-- or low. It is held against the whole session instead, which single bad prints must not widen.
with ranges as (
    select tape_id, least(min(high), max(low)) as low, greatest(min(high), max(low)) as high
    from {{ ref('int_spike_buckets') }}
    where tape_id not in (select near_zero.tape_id from {{ ref('int_near_zero_tapes') }} as near_zero)
    group by tape_id
    having sum(row_count) >= 10
),

-- Where no source uses such codes, this is empty and no trade is read.
late_codes as (
    select distinct conditions from {{ ref('int_trade_conditions') }}
    where not is_at_market and sets_high_low != 'no'
)

select
    trades.tape_id, trades.dataset_id, trades.source_file, trades.source_row, trades.event_ns, trades.price,
    exp(ranges.low) as low,
    exp(ranges.high) as high,
    greatest(ln(trades.price) - ranges.high, ranges.low - ln(trades.price)) as distance
from {{ ref('int_trades') }} as trades
inner join late_codes on trades.conditions = late_codes.conditions
inner join ranges on trades.tape_id = ranges.tape_id
where
    not trades.is_at_market and trades.sets_high_low != 'no' and trades.price > 0 and isfinite(trades.price)
    and trades.price not between exp(ranges.low) and exp(ranges.high)
