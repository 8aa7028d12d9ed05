-- Mid-quotes were summed up in the pass that all rules on quotes share.
with quoted as (
    select
        buckets.tape_id, divide(buckets.bucket, tapes.merged_buckets) as bucket,
        buckets.mids as row_count, buckets.min_mid as low, buckets.max_mid as high
    from {{ ref('int_quote_buckets') }} as buckets
    inner join {{ ref('int_spike_tapes') }} as tapes on buckets.tape_id = tapes.tape_id
    where buckets.mids > 0
    union all
    select tape_id, bucket, 1 as row_count, far_side as low, far_side as high
    from {{ ref('int_spike_quotes') }}
    where has_far_quotes and far_side is not null
)

select
    trades.tape_id,
    divide(trades.event_ns, tapes.bucket_ns) as bucket,
    count(*) as row_count,
    ln(min(trades.positive_price)) as low,
    ln(max(trades.positive_price)) as high
from {{ ref('int_market_trades') }} as trades
inner join {{ ref('int_spike_tapes') }} as tapes on trades.tape_id = tapes.tape_id
group by all
union all
select tape_id, bucket, cast(sum(row_count) as bigint) as row_count, ln(min(low)) as low, ln(max(high)) as high
from quoted
group by all
