-- The few trades whose ids share a hash are compared in full.
with trades as (
    select * from {{ ref('int_identified_trades') }}
    semi join {{ ref('int_repeated_ids') }} using (id_hash)
),

repeated_trades as (
    select
        trades.*,
        row_number() over (
            partition by trades.tape_id, trades.market, trades.trade_id order by trades.row_order
        ) as copy_number,
        row_number() over (
            partition by trades.tape_id, trades.market, trades.trade_id, trades.price, trades.size
            order by trades.row_order
        ) > 1 as is_exact
    from trades
),

-- A number that comes again at another time may be a restart.
messages as (
    select
        runs.*,
        row_number() over (
            partition by runs.tape_id, runs.channel, runs.low, runs.first_ns order by runs.row_order
        ) as copy_number
    from {{ ref('int_sequence_runs') }} as runs
    inner join {{ ref('int_tapes') }} as tapes on runs.tape_id = tapes.tape_id
    where runs.source_row is not null and tapes.feed = 'events'
)

select tape_id, dataset_id, source_file, source_row, event_ns, concat('Trade ', trade_id) as name, copy_number, is_exact
from repeated_trades
where copy_number > 1
union all
select
    tape_id, dataset_id, source_file, source_row, first_ns as event_ns, concat('Message ', low) as name, copy_number,
    true as is_exact
from messages
where copy_number > 1
