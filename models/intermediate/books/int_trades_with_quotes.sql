with suspects as (
    select * from {{ ref('int_off_quote_suspects') }}
),

asked as (
    select quote_tape_id, min(event_ns - slack_ns) as start_ns, max(event_ns + slack_ns) as end_ns
    from suspects
    group by quote_tape_id, bucket
),

stretches as (
    select quote_tape_id, end_ns, min(min(start_ns)) over later as start_ns
    from asked
    group by quote_tape_id, end_ns
    window later as (partition by quote_tape_id order by end_ns desc)
),

buckets as (
    select buckets.*
    from {{ ref('int_quote_buckets') }} as buckets
    {{ as_of_join('stretches', 'buckets.tape_id = stretches.quote_tape_id', 'buckets.first_ns <= stretches.end_ns') }}
    where coalesce(buckets.next_ns >= stretches.start_ns, true)
),

books as (
    select distinct tape_id, book_id from buckets
),

-- Coarse clocks give many quotes one time, and a trade of that time may have met any of them.
quotes as (
    select tape_id, book_id, event_ns, min(bid) as bid, max(ask) as ask
    from {{ ref('int_books') }}
    semi join buckets using (tape_id, bucket)
    group by all
),

-- Trades and quotes travel apart, so each book is also asked just before the trade and just after it.
questions as (
    select suspects.*, books.book_id, moments.side, suspects.event_ns + moments.side * suspects.slack_ns as asked_ns
    from suspects
    inner join books on suspects.quote_tape_id = books.tape_id
    cross join (values (-1), (0), (1)) as moments (side)
),

best_quotes as (
    select
        questions.rule, questions.tape_id, questions.dataset_id, questions.source_file, questions.source_row,
        questions.event_ns, questions.price, questions.side,
        -- An exchange that is slow to update crosses the others, and the market is then between the two.
        case when max(quotes.bid) > min(quotes.ask) then min(quotes.ask) else max(quotes.bid) end as bid,
        case when max(quotes.bid) > min(quotes.ask) then max(quotes.bid) else min(quotes.ask) end as ask
    from questions
    {{ as_of_join(
        'quotes',
        'questions.quote_tape_id = quotes.tape_id and questions.book_id = quotes.book_id',
        'questions.asked_ns >= quotes.event_ns'
    ) }}
    where questions.asked_ns - quotes.event_ns <= questions.max_age_ns
    group by all
)

select
    rule, tape_id, dataset_id, source_file, source_row, event_ns, price,
    max(bid) filter (where side = 0) as bid,
    max(ask) filter (where side = 0) as ask,
    min(bid) as lowest_bid,
    max(ask) as highest_ask
from best_quotes
group by all
