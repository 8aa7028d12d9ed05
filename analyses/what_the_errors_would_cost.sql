-- VWAP with and without the rows that carry errors.
select
    source,
    symbol,
    session_date,
    sum(price * size) / sum(size) as raw_vwap,
    sum(price * size) filter (where not has_error) / sum(size) filter (where not has_error) as clean_vwap,
    count(*) filter (where has_error) as error_rows
from {{ ref('all_trades') }}
where dataset_state != 'superseded'
group by all
having error_rows > 0
order by abs(raw_vwap / clean_vwap - 1) desc
