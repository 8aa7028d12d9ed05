-- Twelve weeks of bars. Each ticker is named for what happens to it on 2026-02-16.
with days as (
    select day::date as day, row_number() over (order by day) as n, day = date '2026-02-16' as is_event
    from range(date '2026-01-05', date '2026-03-28', interval 1 day) as days (day)
    where isodow(day) <= 5
),

levels as (
    select
        *,
        (80 + n % 4 / 10) * case
            when day < date '2026-02-16' then 1
            when ticker = 'CRASH' then 0.7
            when ticker = 'BAD_DAY' and is_event then 1.5
            when ticker = 'SPLIT' or (ticker = 'LATE_SPLIT' and not is_event) then 0.25
            when ticker = 'POUNDS' then 0.01
            when ticker = 'BIG_SPLIT' then 0.01
            else 1
        end as level
    from unnest([
        'CLOSE_OUTSIDE', 'ROUNDED', 'BAD_HIGH', 'BAD_DAY', 'CRASH', 'SPLIT', 'LATE_SPLIT', 'BIG_SPLIT', 'POUNDS',
        'IN_EUROS', 'LOWER_CASE'
    ]) as tickers (ticker)
    cross join days
)

select
    ticker,
    day,
    level as open,
    level * if(is_event and ticker = 'BAD_HIGH', 1.6, 1.01) as high,
    level * 0.99 as low,
    case
        when is_event and ticker = 'CLOSE_OUTSIDE' then high + 1
        when is_event and ticker = 'ROUNDED' then high + 0.001
        else level
    end as last_px,
    case when is_event and ticker = 'IN_EUROS' then 'EUR' when is_event and ticker = 'LOWER_CASE' then 'usd' else 'USD' end as ccy
from levels
