{#
    The rows of `trades` that a row of `busts` cancels, each with bust_dataset_id. The two are matched on the
    columns in `keys`, and `trades` has event_ns.

    A bust names a trade by its id. Without one, it names a stretch of time, a price band or both, ends included.
    Ids can repeat across exchanges: a bust that names no exchange cancels the trades of all.
#}
{% macro busted_trades(trades, busts, keys) -%}
    {%- set is_same_market -%}
        {% for key in keys %}trades.{{ key }} = busts.{{ key }} and {% endfor -%}
        (busts.exchange is null or trades.exchange is null or busts.exchange = trades.exchange)
    {%- endset -%}
    select trades.*, busts.dataset_id as bust_dataset_id
    from {{ trades }} as trades
    inner join {{ busts }} as busts on {{ is_same_market }} and trades.trade_id = busts.trade_id
    union all
    select trades.*, busts.dataset_id as bust_dataset_id
    from {{ trades }} as trades
    inner join {{ busts }} as busts on {{ is_same_market }}
    where
        busts.trade_id is null
        and (coalesce(busts.start_at, busts.end_at) is not null or coalesce(busts.min_price, busts.max_price) is not null)
        and (busts.start_at is null or trades.event_ns >= epoch_ns(busts.start_at))
        and (busts.end_at is null or trades.event_ns <= epoch_ns(busts.end_at))
        and (busts.min_price is null or trades.price >= busts.min_price)
        and (busts.max_price is null or trades.price <= busts.max_price)
{%- endmacro %}
