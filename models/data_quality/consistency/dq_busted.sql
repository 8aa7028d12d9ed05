-- Ids can repeat across exchanges: a bust that names no exchange cancels every trade with its id.
with settings as (
    {{ rule_settings('busted') }}
),

busted as (
    select
        trades.*,
        settings.rule,
        trades.price as observed,
        null as threshold,
        concat('Trade ', trades.trade_id, ' was cancelled by delivery ', busts.bust_dataset_id) as detail
    from {{ ref('int_trades') }} as trades
    inner join {{ ref('int_busts') }} as busts on trades.tape_id = busts.tape_id and trades.trade_id = busts.trade_id
    inner join settings on trades.tape_id = settings.tape_id
    where coalesce(busts.exchange = trades.exchange, true)
)

{{ row_flags('busted') }}
