with tapes as (
    select * from {{ ref('int_price_tapes') }}
),

quoted_times as (
    select tape_id, min(first_ns) as first_ns, max(last_ns) as last_ns, count(min_spread) > 0 as has_both_sides
    from {{ ref('int_quote_buckets') }}
    where coalesce(max_bid, min_ask) is not null
    group by tape_id
),

market_prices as (
    select tape_id, max(tape_rows) as tape_rows
    from {{ ref('int_spike_buckets') }}
    group by tape_id
),

off_quote_settings as (
    {{ rule_settings('off_quote', 'tapes', max_age_seconds='double') }}
),

blind_tapes as (
    select tape_id, null as rule, 'cross_source' as kind, 'No reference source covers these minutes' as reason
    from tapes
    anti join {{ ref('int_compared_minutes') }} using (tape_id)
    union all
    select tape_id, null as rule, 'crossed' as kind, 'No quote has both a bid and an ask' as reason
    from tapes
    left join quoted_times using (tape_id)
    where tapes.feed = 'quotes' and not coalesce(quoted_times.has_both_sides, false)
    union all
    select tape_id, null as rule, 'wide_spread' as kind, 'Too few two-sided quotes to tell the usual spread' as reason
    from tapes
    anti join {{ ref('int_usual_spreads') }} using (tape_id)
    union all
    select tape_id, null as rule, 'erroneous_run' as kind, 'Too few rows: a symbol needs 10 market prices in a session' as reason
    from tapes
    left join market_prices using (tape_id)
    where coalesce(market_prices.tape_rows, 0) < 10
    union all
    select settings.tape_id, settings.rule, 'off_quote' as kind, 'The source has no quotes for the time of these trades' as reason
    from off_quote_settings as settings
    left join quoted_times as quotes on settings.quote_tape_id = quotes.tape_id
    where not coalesce(
        quotes.first_ns <= settings.last_ns and settings.first_ns - quotes.last_ns <= settings.max_age_seconds * 1e9, false
    )
)

{{ tape_blind_spots('blind_tapes', rule='blind.rule') }}
