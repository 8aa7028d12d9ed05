select
    series_id, source, feed, dataset_id, source_file, source_row, symbol,
    date as session_date,
    epoch_ns(date) as event_ns,
    close,
    venue,
    part_id,
    turn,
    row_order = max(row_order) over (partition by series_id, date) as is_latest
from ({{ sliced_facts('closes', ref('int_pending_fact_slices')) }})
