-- Ten minutes of trades, one a second. Each ticker is named for what happens to it at trade 300.
select
    ticker,
    n as print_id,
    timestamptz '2026-09-22 10:00:00-04:00' + to_seconds(n) as printed_at,
    case
        when ticker in ('FAT_FINGER', 'AVERAGE_PRICE', 'O''HARE') and n = 300 then 55
        when ticker = 'NEWS' and n >= 300 then 65
        when ticker = 'PENNY_RUN' and n between 300 and 359 then 0.01
        when ticker in ('NEGATIVE', 'OIL_FUTURE') and n = 300 then -2
        else 50 + n % 3 / 100
    end::decimal(10, 2) as px,
    100 as shares,
    if(ticker = 'AVERAGE_PRICE' and n = 300, 'W', '@') as sale_code
from unnest(['FAT_FINGER', 'AVERAGE_PRICE', 'O''HARE', 'NEWS', 'PENNY_RUN', 'NEGATIVE', 'OIL_FUTURE']) as tickers (ticker)
cross join range(600) as numbers (n)
where not (ticker = 'NEWS' and n = 7)
