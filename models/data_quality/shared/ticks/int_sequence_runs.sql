with tapes as (
    select
        tape_id,
        contiguous = 'trade_id' as counts_trades,
        -- Message numbers run across all the symbols of a channel. Trade ids run per market.
        min(tape_id) over (
            partition by source, feed, session_date, overlapping_id, if(counts_trades, symbol, null)
        ) as stream_id
    from {{ ref('input_tapes') }}
    where contiguous is not null
),

numbers as not materialized (
    select
        tapes.stream_id, ticks.tape_id, ticks.dataset_id, ticks.source_file, ticks.source_row, ticks.row_order,
        ticks.event_ns,
        ticks.event_ns - ticks.event_ns % 10000000000 as bucket_ns,
        coalesce(if(tapes.counts_trades, ticks.exchange, ticks.channel), '') as channel,
        if(tapes.counts_trades, try_cast(ticks.trade_id as bigint), ticks.seq) as number
    from {{ ref('input_ticks') }} as ticks
    inner join tapes on ticks.tape_id = tapes.tape_id
),

-- Ten seconds of a channel whose numbers add up to an unbroken run need no sorting. Nothing here looks beyond
-- its bucket, so Spark may share a session out by the minute.
buckets as materialized (
    select
        stream_id,
        channel,
        bucket_ns,
        dataset_id,
        min(tape_id) as tape_id,
        min(number) as low,
        max(number) as high,
        min(event_ns) as first_ns,
        max(event_ns) as last_ns,
        count(*) over (partition by stream_id, channel, bucket_ns) = 1
        and count(*) - 1 = high::hugeint - low
        and 2 * sum(number) = count(*) * (high::hugeint + low) as is_unbroken
    from numbers
    where number is not null
    group by stream_id, channel, bucket_ns, dataset_id
),

broken as (
    select * from buckets
    where not is_unbroken
)

select
    stream_id, channel, tape_id, dataset_id, low, high, first_ns, last_ns,
    null as source_file, null as source_row, null as row_order
from buckets
where is_unbroken
union all
-- The times come first, since that test is quick and leaves few rows.
select
    stream_id, channel, tape_id, dataset_id, number as low, number as high, event_ns as first_ns, event_ns as last_ns,
    source_file, source_row, row_order
from (select * from numbers semi join broken using (bucket_ns)) as timed
semi join broken using (stream_id, channel, bucket_ns)  -- noqa: AL04
where number is not null
