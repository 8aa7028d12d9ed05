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

bad_prints as (
    select dataset_id, source_file, source_row from {{ ref('dq_spike') }}
    union
    select dataset_id, source_file, source_row from {{ ref('dq_erroneous_run') }}
),

off_quote as (
    select
        distances.*,
        bad_prints.source_row is not null as is_bad_print,
        concat(
            'price ', {{ number_text('price') }}, ' against a quote of ',
            coalesce({{ number_text('bid') }}, 'no bid'), ' to ', coalesce({{ number_text('ask') }}, 'no ask')
        ) as detail
    from distances
    left join bad_prints using (dataset_id, source_file, source_row)
    where observed > threshold and least_distance > threshold
)

-- One bad print is one thing to look at, so here the quote only bears out the other flag.
{{ row_flags('off_quote', severity_cap="case when is_bad_print then 'info' end") }}
