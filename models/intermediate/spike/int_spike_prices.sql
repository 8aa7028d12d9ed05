{{ config(materialized='view') }}

-- Buckets of time group neighbouring rows without sorting them. Their width changes the speed, never a flag.
with trades as (
    select * from {{ ref('int_trades') }}
    where is_at_market and price > 0 and isfinite(price)
),

bucket_widths as (
    select
        tape_id,
        (last_ns - first_ns) // rows * 24 + 1 as bucket_ns
    from {{ ref('int_tapes') }}
)

select
    trades.tape_id,
    trades.event_ns,
    trades.row_order,
    trades.source_row,
    trades.price,
    trades.event_ns // bucket_widths.bucket_ns as bucket
from trades
inner join bucket_widths on trades.tape_id = bucket_widths.tape_id
