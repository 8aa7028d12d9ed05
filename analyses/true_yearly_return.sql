-- The return of each year as the delivered closes give it, and as it really was. In the demo, TENX split
-- 10-for-1 and shows -89% for a year in which it gained 10%; three of MEXI's rows are in pesos.
with year_ends as (
    select
        adjusted.source,
        adjusted.symbol,
        year(adjusted.date) as year,
        arg_max(clean.close, adjusted.date) as delivered_close,
        arg_max(adjusted.close, adjusted.date) as adjusted_close
    from {{ ref('adjusted_daily_bars') }} as adjusted
    inner join {{ ref('clean_daily_bars') }} as clean using (source, symbol, date)
    group by all
)

select
    source,
    symbol,
    year,
    round(delivered_close / lag(delivered_close) over by_year - 1, 4) as naive_return,
    round(adjusted_close / lag(adjusted_close) over by_year - 1, 4) as true_return
from year_ends
window by_year as (partition by source, symbol order by year)
qualify lag(year) over by_year = year - 1
order by source, symbol, year
