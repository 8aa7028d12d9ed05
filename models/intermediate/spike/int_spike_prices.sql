-- The second and last pass over the ticks. A quote without a price is dropped later, where there are few.
with prices as (
    select
        trades.tape_id, divide(trades.event_ns, tapes.bucket_ns) as bucket,
        trades.event_ns, trades.row_order, trades.source_row, trades.positive_price as price
    from {{ ref('int_market_trades') }} as trades
    inner join {{ ref('int_spike_tapes') }} as tapes on trades.tape_id = tapes.tape_id
    union all
    select tape_id, bucket, event_ns, row_order, source_row, coalesce(mid, far_side) as price
    from {{ ref('int_spike_quotes') }}
)

select
    buckets.check_id,
    prices.event_ns,
    prices.row_order,
    prices.source_row,
    ln(prices.price) as x,
    buckets.is_suspect as is_in_suspect_bucket
from prices
inner join {{ ref('int_spike_bucket_screen') }} as buckets
    on prices.tape_id = buckets.tape_id and prices.bucket = buckets.bucket
