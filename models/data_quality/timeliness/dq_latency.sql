-- A tick received long after it happened was stale on arrival. One received before it happened shows a wrong clock.
with settings as (
    {{ rule_settings('latency', max_delay_seconds='double') }}
),

worst as (
    select tape_id, max(max_delay_seconds) as seconds
    from {{ ref('int_tick_buckets') }}
    group by tape_id
),

delays as (
    select
        ticks.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        (cast(ticks.received_ns as decimal(20, 0)) - ticks.event_ns) / 1e9 as observed,
        settings.max_delay_seconds as threshold
    from settings
    inner join worst on settings.tape_id = worst.tape_id and settings.max_delay_seconds < worst.seconds
    inner join {{ ref('int_timed_ticks') }} as ticks on settings.tape_id = ticks.tape_id
    inner join {{ ref('stg_datasets') }} as datasets on ticks.dataset_id = datasets.dataset_id
    where not datasets.backfill
),

delayed as (
    select
        *,
        concat(
            'Received ', {{ number_text('round(abs(observed), 3)') }}, ' s ', if(observed > 0, 'after', 'before'),
            ' its time'
        ) as detail
    from delays
    where abs(observed) > threshold
)

{{ row_flags('delayed') }}
