-- The test of int_off_quote_screen again, now trade by trade, against the one bucket that holds the quote in force.
-- Among several books, the best quote may lie in any earlier bucket, so their trades all stay.
with screen as (
    select * from {{ ref('int_off_quote_screen') }}
),

trades as (
    select trades.*, divide(trades.event_ns, tapes.quote_bucket_ns) as bucket
    from {{ ref('int_market_trades') }} as trades
    inner join {{ ref('int_price_tapes') }} as tapes on trades.tape_id = tapes.tape_id
    where not trades.is_auction
),

-- A semi join keeps its place in the plan. An inner one may be made on the tape alone, before the bucket is known.
screened as (
    select * from trades
    semi join screen using (tape_id, bucket)
),

quoted as (
    select
        tape_id, first_ns, max_bid, min_ask,
        min(book_id) over whole_tape != max(book_id) over whole_tape as has_several_books
    from {{ ref('int_quote_buckets') }}
    window whole_tape as (partition by tape_id)
)

select
    screen.rule, trades.tape_id, trades.dataset_id, trades.source_file, trades.source_row, trades.event_ns,
    trades.price, trades.bucket, screen.quote_tape_id, screen.slack_ns, screen.max_age_ns
from screened as trades
inner join screen on trades.tape_id = screen.tape_id and trades.bucket = screen.bucket
{{ as_of_join('quoted', 'screen.quote_tape_id = quoted.tape_id', 'trades.event_ns >= quoted.first_ns') }}
where
    quoted.has_several_books
    or greatest(trades.price - quoted.min_ask, quoted.max_bid - trades.price) > screen.min_distance * abs(trades.price)
