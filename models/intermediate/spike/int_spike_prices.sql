{{ config(materialized='view') }}

-- Buckets of time group neighbouring rows without sorting them. Their width changes the speed, never a flag.
with tapes as (
    select
        tapes.tape_id,
        divide(tapes.last_ns - tapes.first_ns, tapes.rows) * 24 + 1 as bucket_ns,
        max(settings.max_spread) as max_spread
    from {{ ref('int_tapes') }} as tapes
    left join {{ ref('int_spike_settings') }} as settings on tapes.tape_id = settings.tape_id
    group by all
),

usual_prices as (
    select buckets.tape_id, median(buckets.min_ask) as usual_price
    from {{ ref('int_quote_buckets') }} as buckets
    inner join tapes on buckets.tape_id = tapes.tape_id
    where buckets.min_spread <= tapes.max_spread * buckets.max_bid
    group by buckets.tape_id
),

-- The middle of a crossed or a wide quote says nothing about the price, and those have rules of their own.
-- A wide quote that is nowhere near the day's prices is judged by its nearer side.
quoted_prices as (
    select
        quotes.* exclude (bucket),
        case
            when quotes.ask - quotes.bid <= tapes.max_spread * quotes.bid then (quotes.bid + quotes.ask) / 2
            when quotes.bid > usual_prices.usual_price * 2 then quotes.bid
            when quotes.ask < usual_prices.usual_price / 2 then quotes.ask
        end as price,
        divide(quotes.event_ns, tapes.bucket_ns) as bucket
    from {{ ref('int_books') }} as quotes
    inner join tapes on quotes.tape_id = tapes.tape_id
    inner join usual_prices on quotes.tape_id = usual_prices.tape_id
    where quotes.bid > 0 and quotes.bid <= quotes.ask
)

select
    trades.tape_id,
    trades.event_ns,
    trades.row_order,
    trades.source_row,
    trades.positive_price as price,
    divide(trades.event_ns, tapes.bucket_ns) as bucket
from {{ ref('int_market_trades') }} as trades
inner join tapes on trades.tape_id = tapes.tape_id
union all
select tape_id, event_ns, row_order, source_row, price, bucket from quoted_prices
where price > 0
