-- A level is a stretch of trades with no jump from one to the next. Only a tape with several trades together,
-- far from its commonest price, can hold a run, and no other is sorted.
with trades as (
    select trades.*, settings.rule, settings.min_jump, settings.bucket_ns, ln(trades.positive_price) as x
    from {{ ref('int_market_trades') }} as trades
    inner join {{ ref('int_run_settings') }} as settings on trades.tape_id = settings.tape_id
),

-- Of two prices a jump apart, one is at least two of these bands from any third.
bands as (
    select rule, tape_id, divide(event_ns, bucket_ns) as bucket, floor(3 * x / min_jump) as band, count(*) as trades
    from trades
    group by all
),

commonest_bands as (
    select rule, tape_id, band, sum(trades) as band_trades
    from bands
    group by rule, tape_id, band
    qualify row_number() over (partition by rule, tape_id order by band_trades desc, band asc) = 1
),

suspect_buckets as (
    select rule, tape_id
    from bands
    inner join commonest_bands as commonest using (rule, tape_id)
    group by rule, tape_id, bands.bucket
    having sum(bands.trades) filter (where abs(bands.band - commonest.band) >= 2) >= least(3, sum(bands.trades))
),

jumps as (
    select *, abs(x - lag(x) over in_order) > min_jump as is_jump, row_number() over in_order as tape_position
    from trades
    semi join suspect_buckets using (rule, tape_id)
    window in_order as (partition by rule, tape_id order by event_ns, row_order)
)

select
    rule, tape_id, dataset_id, source_file, source_row, event_ns, tape_position, price, x,
    count(case when is_jump then 1 end) over (partition by rule, tape_id order by tape_position) as level
from jumps
