with splits as (
    select series_id, ex_date as first_date, size
    from {{ ref('int_series_actions') }}
    where action = 'split'
    union all
    select series_id, date '0001-01-01' as first_date, 1 as size from {{ ref('int_series') }}
)

select
    series_id,
    first_date,
    lead(first_date - 1, 1, date '9999-12-31') over by_date as last_date,
    product(size) over by_date as shares
from splits
window by_date as (partition by series_id order by first_date)
