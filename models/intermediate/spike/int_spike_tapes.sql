-- Buckets of time group neighbouring rows without sorting them. Half a window of rows in each is quickest.
with windows as (
    select tape_id, greatest(divide(max(window_rows), 2) - 1, 8) as bucket_rows
    from {{ ref('int_spike_settings') }}
    group by tape_id
),

tapes as (
    select
        tapes.tape_id,
        tapes.bucket_ns as quote_bucket_ns,
        divide(tapes.last_ns - tapes.first_ns, tapes.rows) * least(coalesce(windows.bucket_rows, 24), tapes.rows) + 1
            as bucket_ns
    from {{ ref('int_price_tapes') }} as tapes
    left join windows on tapes.tape_id = windows.tape_id
),

quoted as (
    select
        buckets.tape_id,
        median(buckets.min_ask) filter (where buckets.min_spread <= tapes.max_mid_spread * buckets.max_bid)
            as usual_price,
        max(buckets.max_bid) filter (where buckets.mids < buckets.quotes) as max_bid,
        min(buckets.min_ask) filter (where buckets.mids < buckets.quotes) as min_ask
    from {{ ref('int_quote_buckets') }} as buckets
    inner join {{ ref('int_price_tapes') }} as tapes on buckets.tape_id = tapes.tape_id
    group by buckets.tape_id
)

select
    tapes.tape_id,
    tapes.bucket_ns,
    divide(tapes.bucket_ns - 1, tapes.quote_bucket_ns) + 1 as merged_buckets,
    quoted.usual_price * 2 as far_above,
    quoted.usual_price / 2 as far_below,
    coalesce(quoted.max_bid > far_above or quoted.min_ask < far_below, false) as has_far_quotes
from tapes
left join quoted on tapes.tape_id = quoted.tape_id
