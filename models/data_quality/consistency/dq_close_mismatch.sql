-- The auction that sets a close may move the price, so a last trade before it gets more room.
with compared as (
    {{ rule_settings(
        'close_mismatch', ref('int_compared_closes'), max_difference='double', max_last_trade_difference='double'
    ) }}
),

mismatches as (
    select
        *,
        abs(price / official_close - 1) as observed,
        if(compared_with = 'the last trade', max_last_trade_difference, max_difference) as threshold,
        concat(
            'The official close at ', official_source, ' is ', {{ price_text('official_close') }},
            ', and ', compared_with, ' is ', {{ price_text('price') }}
        ) as detail
    from compared
    where observed > threshold + 1e-9 and price > 0 and isfinite(price)
)

{{ row_flags('mismatches', subject='official_source') }}
