-- A reference's latest word on each date, whether or not its own series is pending.
with bars as (
    {{ sliced_facts('daily_bars', ref('int_reference_fact_slices')) }}
),

latest as (
    select series_id, max(row_order) as row_order
    from bars
    where date is not null
    group by series_id, date
)

select
    source, dataset_id, symbol, date as session_date,
    open, high, low, close, volume, adj_close, currency, exchange, split_ratio, dividend, adjustment, venue,
    if(adjustment = 'none', date, download_date) as basis_date
from bars
semi join latest using (series_id, row_order)
