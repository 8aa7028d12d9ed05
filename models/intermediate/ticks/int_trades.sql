{{ config(materialized='view') }}

with pending as (
    {{ pending_ticks(
        'trades', ['price', 'size', 'trade_id', 'seq', 'channel', 'exchange', 'side', 'conditions', 'correction']
    ) }}
),

trades as (
    select pending.*, tapes.condition_set
    from pending
    inner join {{ ref('int_tapes') }} as tapes on pending.tape_id = tapes.tape_id
)

{{ with_conditions('trades') }}
