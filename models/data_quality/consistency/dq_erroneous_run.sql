-- Prints that jump far from the market, stay there too long for a rolling median, and jump back.
-- A move that is reached step by step has no jump, and passes.
with runs as (
    select
        trades.*,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        exp(least(700, abs(trades.x - levels.market_x))) - 1 as observed,
        settings.min_move as threshold,
        {{ printf(
            'price %.8g, one of a run of %d while the market was at %.8g',
            'trades.price', 'cast(levels.run_trades as bigint)', 'levels.market_price'
        ) }} as detail
    from {{ ref('int_level_trades') }} as trades
    inner join {{ ref('int_erroneous_levels') }} as levels using (rule, tape_id, level)
    inner join {{ ref('int_run_settings') }} as settings using (rule, tape_id)
)

{{ row_flags('runs') }}
