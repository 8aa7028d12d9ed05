{{ config(materialized='view') }}

with tapes as (
    select * from {{ ref('int_tapes') }}
    where contiguous is not null
),

ticks as (
    select tape_id, dataset_id, event_ns, channel, seq, null as exchange, null as trade_id from {{ ref('int_events') }}
    union all
    select tape_id, dataset_id, event_ns, channel, seq, null as exchange, null as trade_id from {{ ref('int_quotes') }}
    union all
    select tape_id, dataset_id, event_ns, channel, seq, exchange, trade_id from {{ ref('int_trades') }}
)

-- Message numbers run across all the symbols of a channel. Trade ids run per market.
select
    ticks.tape_id,
    ticks.dataset_id,
    ticks.event_ns,
    case when tapes.contiguous = 'trade_id' then tapes.symbol end as symbol,
    case when tapes.contiguous = 'trade_id' then ticks.exchange else ticks.channel end as channel,
    case when tapes.contiguous = 'trade_id' then try_cast(ticks.trade_id as bigint) else ticks.seq end as number
from ticks
inner join tapes on ticks.tape_id = tapes.tape_id
