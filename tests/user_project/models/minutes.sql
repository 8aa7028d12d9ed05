-- Two sessions of minute bars. Each ticker is named for what happens to it on 2026-09-22 at 14:05.
with starts as (
    select day + to_minutes(n) as started_at, n, started_at = timestamp '2026-09-22 14:05' as is_event
    from unnest([timestamp '2026-09-21 13:30', timestamp '2026-09-22 13:30']) as days (day)
    cross join range(120) as minutes (n)
),

levels as (
    select
        *,
        (50 + n % 7 / 100) * case
            when ticker = 'TENFOLD' and is_event then 10
            when ticker = 'NEWS' and started_at >= timestamp '2026-09-22 14:05' then 1.2
            else 1
        end as level
    from unnest(['TENFOLD', 'NEWS', 'CLOSE_OUTSIDE', 'NEGATIVE_VOLUME']) as tickers (ticker)
    cross join starts
)

select
    ticker,
    started_at,
    level as open,
    level + 0.03 as high,
    level - 0.02 as low,
    level + if(is_event and ticker = 'CLOSE_OUTSIDE', 0.1, 0.01) as close,
    if(is_event and ticker = 'NEGATIVE_VOLUME', -5, 1000 + n) as shares
from levels
