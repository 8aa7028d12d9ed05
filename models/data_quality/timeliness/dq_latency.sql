-- A tick received long after it happened was stale on arrival. One received before it happened shows a wrong clock.
with settings as (
    {{ rule_settings('latency', max_delay_seconds='double') }}
),

worst as (
    select tape_id, max(max_delay_seconds) as seconds
    from {{ ref('int_tick_buckets') }}
    group by tape_id
),

delayed as (
    select
        ticks.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        (ticks.received_ns - ticks.event_ns) / 1e9 as observed,
        settings.max_delay_seconds as threshold,
        concat('Received ', round(abs(observed), 3), if(observed > 0, ' s after', ' s before'), ' it happened') as detail
    from settings
    inner join worst on settings.tape_id = worst.tape_id and settings.max_delay_seconds < worst.seconds
    inner join {{ ref('int_timed_ticks') }} as ticks on settings.tape_id = ticks.tape_id
    inner join {{ ref('stg_datasets') }} as datasets on ticks.dataset_id = datasets.dataset_id
    where abs(observed) > threshold and not datasets.backfill
)

{{ row_flags('delayed') }}
