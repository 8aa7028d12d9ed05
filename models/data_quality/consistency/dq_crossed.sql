-- In one order book a bid at the ask would have traded. A zero is an empty side.
with settings as (
    {{ rule_settings('crossed') }}
),

crossed as (
    select
        quotes.*,
        settings.rule,
        quotes.bid - quotes.ask as observed,
        0 as threshold,
        concat('bid ', quotes.bid, ' is at or above ask ', quotes.ask) as detail
    from {{ ref('int_quotes') }} as quotes
    inner join settings on quotes.tape_id = settings.tape_id
    where
        settings.book = 'single'
        and quotes.bid >= quotes.ask
        and quotes.bid != 0 and quotes.ask != 0 and isfinite(quotes.bid) and isfinite(quotes.ask)
)

{{ row_flags('crossed') }}
