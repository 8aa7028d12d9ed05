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
    select tape_id, sum(row_count) as tape_rows
    from {{ ref('int_spike_buckets') }}
    group by tape_id
),

off_quote_settings as (
    {{ rule_settings('off_quote', 'tapes', max_age_seconds='double') }}
),

quoted_tapes as (
    select
        settings.tape_id,
        settings.rule,
        settings.first_ns,
        settings.last_ns,
        quotes.first_ns as quoted_from_ns,
        quotes.last_ns + cast(round(least(settings.max_age_seconds, 86400) * 1e9) as bigint) as quoted_until_ns
    from off_quote_settings as settings
    inner join quoted_times as quotes on settings.quote_tape_id = quotes.tape_id
),

partly_quoted as (
    select * from quoted_tapes
    where first_ns < quoted_from_ns or last_ns > quoted_until_ns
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
    select tape_id, null as rule, 'erroneous_run' as kind, 'Too few rows: under 10 market prices' as reason
    from tapes
    left join market_prices using (tape_id)
    where coalesce(market_prices.tape_rows, 0) < 10
    union all
    select tape_id, null as rule, 'off_quote' as kind, 'The source has no quotes of this symbol and session' as reason
    from tapes
    anti join quoted_times on tapes.quote_tape_id = quoted_times.tape_id
)

{{ tape_blind_spots('blind_tapes', rule='blind.rule') }}
union all
select
    'off_quote' as kind,
    quoted.rule,
    trades.source,
    trades.feed,
    trades.dataset_id,
    trades.symbol,
    trades.session_date,
    count(*) as rows,
    'The source has no quotes for the time of these trades' as reason
from {{ ref('int_trades') }} as trades
inner join partly_quoted as quoted on trades.tape_id = quoted.tape_id
where trades.event_ns not between quoted.quoted_from_ns and quoted.quoted_until_ns
group by all
