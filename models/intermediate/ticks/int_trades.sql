{{ config(materialized='view') }}

with trades as (
    {{ pending_ticks(
        'trades', ['price', 'size', 'trade_id', 'seq', 'channel', 'exchange', 'side', 'conditions', 'correction']
    ) }}
)

select *, true as is_at_market
from trades
