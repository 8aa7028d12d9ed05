{{ config(materialized='view') }}

with files as (
    select tape_id, file_id, symbol, session_date, bar_seconds, overlapping_id, row_order_base
    from {{ ref('input_tick_files') }}
    where feed = 'intraday_bars'
)

select
    files.tape_id,
    bars.file_id,
    bars.dataset_id,
    bars.source_file,
    bars.source_row,
    files.row_order_base + bars.source_row as row_order,
    epoch_ns(bars.event_at) as event_ns,
    bars.bar_seconds,
    {% for column in bar_values() %}
        bars.{{ column }},
    {% endfor %}
    coalesce(if(files.overlapping_id is null, repeats.is_latest, not repeats.is_duplicate), true) as is_latest,
    coalesce(repeats.is_duplicate, false) as is_duplicate
from {{ stored_rows('intraday_bars', ref('input_tick_files')) }} as bars
inner join {{ few_rows('files') }} as files on {{ is_same_entry('bars', 'files') }}
left join {{ ref('repeated_bars') }} as repeats
    on bars.file_id = repeats.file_id and bars.source_row = repeats.source_row
