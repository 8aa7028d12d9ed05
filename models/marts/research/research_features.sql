-- Decimal sums are exact, so a feature has the same digits whichever rows surround its window.
with returns as (
    select
        source,
        symbol,
        date,
        daily_return,
        try_cast(ln(if(daily_return > -1, 1 + daily_return, null)) as decimal(18, 14)) as log_return,
        try_cast(log_return::double * log_return::double as decimal(18, 14)) as square
    from {{ ref('marks') }}
)

select
    source,
    symbol,
    date,
    daily_return as return_1d,
    if(count(log_return) over week = 5, exp(sum(log_return) over week) - 1, null) as return_5d,
    if(count(log_return) over month = 20, exp(sum(log_return) over month) - 1, null) as return_20d,
    if(count(square) over month = 20, sqrt(sum(square) over month / 20), null) as volatility_20d
from returns
window
    week as (partition by source, symbol order by date rows 4 preceding),
    month as (partition by source, symbol order by date rows 19 preceding)
