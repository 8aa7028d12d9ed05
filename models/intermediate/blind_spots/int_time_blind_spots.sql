with tapes as (
    select * from {{ ref('int_tapes') }}
),

paced as (
    select tape_id from {{ ref('int_paces') }}
    inner join {{ ref('int_clocks') }} using (clock_id)
    semi join {{ ref('int_watched_times') }} using (tape_id, period)
),

numbered as (
    select source, feed, session_date from tapes
    semi join {{ ref('int_sequence_runs') }} using (tape_id)
),

blind_tapes as (
    select tape_id, 'sequence' as kind, 'The manifest names no contiguous column' as reason
    from tapes
    where contiguous is null
    union all
    select tape_id, 'sequence' as kind, 'The contiguous column holds no whole numbers' as reason
    from tapes
    anti join numbered using (source, feed, session_date)
    where contiguous is not null
    union all
    select tape_id, 'stale' as kind, 'Too few rows in trading hours to learn the pace' as reason
    from tapes
    anti join paced using (tape_id)
    union all
    select tape_id, 'duplicate' as kind, 'The trades have no ids' as reason
    from {{ ref('int_trades') }}
    group by tape_id
    having count(trade_id) = 0
    union all
    select tape_id, 'duplicate' as kind, 'The manifest names no contiguous column' as reason
    from tapes
    where feed = 'events' and contiguous is null
    union all
    select tape_id, 'latency' as kind, 'The rows have no received_at' as reason
    from {{ ref('int_tick_buckets') }}
    group by tape_id
    having count(max_delay_seconds) = 0
    union all
    select tapes.tape_id, 'latency' as kind, 'A backfill has no timeliness' as reason
    from tapes
    inner join {{ ref('stg_datasets') }} as datasets on tapes.dataset_id = datasets.dataset_id
    where datasets.backfill
    union all
    select tape_id, 'in_halt' as kind, 'No halts have been delivered or configured' as reason
    from tapes
    where not exists (select 1 from {{ ref('int_halts') }})
)

{{ tape_blind_spots('blind_tapes') }}
