-- A spread many times its book's usual one has a wrong side, or a book that lost its orders.
with settings as (
    {{ rule_settings('wide_spread', max_multiple='double', min_width='double', extended_hours_room='double') }}
),

-- Buckets with no spread over the limit are not read again.
suspect_buckets as (
    select settings.*, buckets.book_id, buckets.bucket, usual.usual_spread, usual.books
    from {{ ref('int_quote_buckets') }} as buckets
    inner join {{ ref('int_usual_spreads') }} as usual using (tape_id, book_id)
    inner join settings using (tape_id)
    where buckets.max_spread > settings.max_multiple * usual.usual_spread
),

spreads as (
    select
        quotes.*,
        buckets.rule, buckets.source, buckets.feed, buckets.symbol, buckets.session_date, buckets.usual_spread,
        quotes.ask - quotes.bid as observed,
        greatest(buckets.max_multiple * buckets.usual_spread, buckets.min_width * abs(quotes.ask + quotes.bid) / 2)
        * {{ room_at('quotes.event_ns', 'buckets') }} as threshold,
        -- Market makers stand back around the open and the close, outside hours and in a halt, and on one
        -- exchange of many whenever they like.
        buckets.books > 1
        or quotes.event_ns not between buckets.regular_open_ns + 6e10 and buckets.regular_close_ns - 1
        or {{ is_paused('quotes', 'buckets') }} as is_routine
    from {{ ref('int_books') }} as quotes
    inner join suspect_buckets as buckets using (tape_id, book_id, bucket)
),

wide as (
    select
        *,
        {{ printf('bid %.8g and ask %.8g, where the usual spread is %.3g', 'bid', 'ask', 'usual_spread') }} as detail
    from spreads
    where observed > threshold
)

{{ row_flags('wide', severity_cap="case when is_routine then 'info' end") }}
