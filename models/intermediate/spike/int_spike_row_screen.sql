-- The test of int_spike_bucket_screen again, now row by row, on the few buckets that it kept.
with prices as (
    select
        buckets.rule,
        buckets.tape_id,
        buckets.tape_rows,
        buckets.is_suspect as is_in_suspect_bucket,
        prices.row_order,
        prices.source_row,
        prices.event_ns,
        ln(prices.price) as x,
        buckets.first_position - 1 + row_number() over in_bucket as tape_position,
    from {{ ref('int_spike_prices') }} as prices
    inner join {{ ref('int_spike_bucket_screen') }} as buckets
        on prices.tape_id = buckets.tape_id and prices.bucket = buckets.bucket
    window in_bucket as (
        partition by buckets.rule, buckets.tape_id, buckets.bucket order by prices.event_ns, prices.row_order
    )
),

with_settings as (
    select
        prices.*,
        settings.window_rows,
        settings.confirm,
        settings.k * settings.min_scale as min_distance,
        settings.window_rows // 2 + 1 as reach,
    from prices
    inner join {{ ref('int_spike_settings') }} as settings
        on prices.rule = settings.rule and prices.tape_id = settings.tape_id
),

screened as (
    select
        *,
        is_in_suspect_bucket and (
            greatest(x - min(x) over behind, max(x) over behind - x) > min_distance
            or tape_position <= 5
        ) and (
            greatest(x - min(x) over ahead, max(x) over ahead - x) > min_distance
            or tape_position > tape_rows - 5
            or not confirm
        ) as is_suspect,
    from with_settings
    window
        behind as (partition by rule, tape_id order by tape_position rows between reach preceding and current row),
        ahead as (partition by rule, tape_id order by tape_position rows between current row and reach following)
)

select
    rule,
    tape_id,
    row_order,
    source_row,
    event_ns,
    tape_position,
    window_rows,
    x,
    is_suspect,
from screened
window nearby as (
    partition by rule, tape_id order by tape_position
    rows between window_rows preceding and 2 * window_rows following
)
qualify bool_or(is_suspect) over nearby
