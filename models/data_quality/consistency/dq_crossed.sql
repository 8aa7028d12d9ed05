-- In one order book a bid at the ask would have traded. The best prices of several venues lock all day, and
-- cross for as long as the news takes to travel.
with settings as (
    {{ rule_settings('crossed', ref('int_price_tapes'), max_seconds='double', max_depth='double') }}
),

crossed_quotes as (
    select
        quotes.tape_id, quotes.dataset_id, quotes.source_file, quotes.source_row, quotes.event_ns,
        quotes.bid, quotes.ask, null as seconds
    from {{ ref('int_quotes') }} as quotes
    inner join {{ ref('int_price_tapes') }} as tapes on quotes.tape_id = tapes.tape_id
    where
        quotes.bid >= quotes.ask and tapes.book = 'single' and not tapes.is_one_sided
        and {{ usable_side('bid') }} >= {{ usable_side('ask') }}
    union all
    -- Where sides come apart, the rows that follow a cross are not to blame, nor is a half-updated quote.
    select
        quotes.tape_id, quotes.dataset_id, quotes.source_file, quotes.source_row, quotes.event_ns,
        quotes.bid, quotes.ask, (quotes.end_ns - quotes.start_ns) / 1e9 as seconds
    from {{ ref('int_crossings') }} as quotes
    inner join {{ ref('int_price_tapes') }} as tapes on quotes.tape_id = tapes.tape_id
    where not tapes.is_one_sided or (quotes.event_ns = quotes.start_ns and quotes.end_ns > quotes.start_ns)
),

judged as (
    select
        quotes.*,
        settings.rule, settings.source, settings.feed, settings.symbol, settings.session_date, settings.max_seconds,
        quotes.bid - quotes.ask as observed,
        0 as threshold,
        settings.book = 'single' or quotes.bid - quotes.ask > settings.max_depth * abs(quotes.ask) as is_impossible,
        -- While nothing matches, as before an auction, orders do rest across each other.
        {{ is_paused('quotes', 'settings') }} as is_paused,
        concat(
            'bid ', {{ number_text('quotes.bid') }}, ' is at or above ask ', {{ number_text('quotes.ask') }},
            coalesce(' for ' || {{ number_text('quotes.seconds') }} || ' s', '')
        ) as detail
    from crossed_quotes as quotes
    inner join settings on quotes.tape_id = settings.tape_id
),

crossed as (
    select * from judged
    where is_impossible or seconds > max_seconds
)

{{ row_flags('crossed', severity_cap="case when is_paused then 'info' when not is_impossible then 'warning' end") }}
