with buckets as (
    select
        tape_id,
        bucket,
        count(*) as row_count,
        ln(min(price)) as low,
        ln(max(price)) as high
    from {{ ref('int_spike_prices') }}
    group by tape_id, bucket
)

select
    *,
    cast(sum(row_count) over so_far as bigint) - row_count + 1 as first_position,
    cast(sum(row_count) over so_far as bigint) as last_position,
    cast(sum(row_count) over (partition by tape_id) as bigint) as tape_rows
from buckets
window so_far as (partition by tape_id order by bucket rows unbounded preceding)
