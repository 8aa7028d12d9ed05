{{ config(materialized='view') }}

with tapes as (
    select
        tape_id,
        contiguous = 'trade_id' as counts_trades,
        -- Message numbers run across all the symbols of a channel. Trade ids run per market.
        min(tape_id) over (
            partition by source, feed, session_date, lane, case when contiguous = 'trade_id' then symbol end
        ) as stream_id
    from {{ ref('int_tapes') }}
    where contiguous is not null
),

{% set origin = 'tape_id, dataset_id, source_file, source_row, row_order, event_ns, channel, seq' %}
ticks as (
    select {{ origin }}, null as exchange, null as trade_id from {{ ref('int_events') }}
    union all
    select {{ origin }}, null as exchange, null as trade_id from {{ ref('int_quotes') }}
    union all
    select {{ origin }}, exchange, trade_id from {{ ref('int_trades') }}
)

select
    tapes.stream_id,
    ticks.tape_id,
    ticks.dataset_id,
    ticks.source_file,
    ticks.source_row,
    ticks.row_order,
    ticks.event_ns,
    ticks.event_ns - ticks.event_ns % 10000000000 as bucket_ns,
    coalesce(case when tapes.counts_trades then ticks.exchange else ticks.channel end, '') as channel,
    case when tapes.counts_trades then {{ whole_number('ticks.trade_id') }} else ticks.seq end as number
from ticks
inner join tapes on ticks.tape_id = tapes.tape_id
