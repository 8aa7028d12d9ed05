-- A print far outside the quote in force was mispriced or reported late, or else the quotes are wrong.
-- Where each exchange sends its own quotes, the quote in force is the best of them.
with settings as (
    {{ rule_settings('off_quote', max_spreads='double', min_distance='double', extended_hours_room='double') }}
),

distances as (
    select
        trades.*,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        greatest(trades.price - trades.ask, trades.bid - trades.price) as observed,
        greatest(trades.price - trades.highest_ask, trades.lowest_bid - trades.price) as least_distance,
        greatest(settings.max_spreads * (trades.ask - trades.bid), settings.min_distance * abs(trades.price))
        * {{ room_at('trades.event_ns', 'settings') }} as threshold
    from {{ ref('int_trades_with_quotes') }} as trades
    inner join settings on trades.rule = settings.rule and trades.tape_id = settings.tape_id
),

off_quote as (
    select
        *,
        concat(
            'price ', price, ' against a quote of ',
            coalesce(cast(bid as string), 'no bid'), ' to ', coalesce(cast(ask as string), 'no ask')
        ) as detail
    from distances
    where observed > threshold and least_distance > threshold
)

{{ row_flags('off_quote') }}
