-- A median over buckets of time, so that a burst of quotes counts no more than a calm minute.
select
    buckets.tape_id,
    buckets.book_id,
    coalesce(
        median(buckets.mean_spread) filter (where {{ in_regular_hours('buckets.first_ns', 'tapes') }}),
        median(buckets.mean_spread)
    ) as usual_spread,
    count(*) over (partition by buckets.tape_id) as books
from {{ ref('int_quote_buckets') }} as buckets
inner join {{ ref('int_price_tapes') }} as tapes on buckets.tape_id = tapes.tape_id
group by buckets.tape_id, buckets.book_id
having count(buckets.mean_spread) >= 5
