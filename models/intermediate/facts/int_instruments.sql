with instruments as (
    {{ sliced_facts('instruments', ref('int_fact_slices')) }}
),

latest as (
    select symbol, max(row_order) as row_order
    from instruments
    where voided_by is null and symbol is not null
    group by all
)

select
    source, dataset_id, source_file, source_row,
    symbol, asset_class, currency, exchange, tick_size, listed_on, delisted_on, extra
from instruments
semi join latest using (symbol, row_order)
