{{ config(materialized='view_over_slices', meta={'slices': 'int_pending_fact_slices'}) }}

select
    series_id, source, feed, dataset_id, source_file, source_row, symbol,
    date as session_date,
    epoch_ns(date) as event_ns,
    open, high, low, close, volume, adj_close, currency, exchange, split_ratio, dividend, adjustment, venue,
    part_id, first_date, last_date, download_date, turn, row_order
from ({{ sliced_facts('daily_bars', ref('int_pending_fact_slices')) }})
