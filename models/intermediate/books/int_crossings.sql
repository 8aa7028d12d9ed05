-- Several venues' best prices lock all day, so for them only a cross counts. A single book is here only
-- if it sends one side a row: otherwise each of its rows can be judged alone.
with buckets as (
    select buckets.*, tapes.book = 'single' as is_single
    from {{ ref('int_quote_buckets') }} as buckets
    inner join {{ ref('int_price_tapes') }} as tapes on buckets.tape_id = tapes.tape_id
    where
        (tapes.book != 'single' and buckets.min_spread < 0)
        or (tapes.book = 'single' and tapes.is_one_sided and buckets.min_spread <= 0)
),

quotes as (
    select
        books.*,
        coalesce(books.bid > books.ask or (buckets.is_single and books.bid = books.ask), false) as is_crossed,
        coalesce(lead(books.event_ns) over in_bucket, buckets.until_ns) as until_ns
    from {{ ref('int_books') }} as books
    inner join buckets
        on books.tape_id = buckets.tape_id and books.book_id = buckets.book_id and books.bucket = buckets.bucket
    window
        in_bucket as (partition by books.tape_id, books.book_id, books.bucket order by books.event_ns, books.row_order)
),

starts as (
    select *, coalesce(lag(until_ns) over in_order < event_ns, true) as is_start
    from quotes
    where is_crossed
    window in_order as (partition by tape_id, book_id order by event_ns, row_order)
),

numbered as (
    select *, count_if(is_start) over (partition by tape_id, book_id order by event_ns, row_order) as crossing
    from starts
)

select
    tape_id, dataset_id, source_file, source_row, event_ns, bid, ask,
    min(event_ns) over whole as start_ns,
    max(until_ns) over whole as end_ns
from numbered
window whole as (partition by tape_id, book_id, crossing)
