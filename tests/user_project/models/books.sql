-- Two mornings of quotes, one a second, in nanoseconds. Each ticker is named for what happens to it at quote 300.
with quotes as (
    select ticker, day, n, day = 0 and n = 300 as is_event
    from unnest(['CROSSED', 'LOCKED', 'NO_ASK', 'OFF', 'REPRICED', 'SILENT', 'HALTED']) as tickers (ticker)
    cross join range(2) as days (day)
    cross join range(600) as numbers (n)
    where not (ticker in ('SILENT', 'HALTED') and day = 0 and n between 301 and 419)
)

select
    ticker,
    epoch_ns(timestamp '2026-09-22 14:00:00') + (day * 86400 + n) * 1000000000 + 1 as nanos,
    if((ticker = 'OFF' and is_event) or (ticker = 'REPRICED' and n >= 300), 30, 20) as best_bid,
    case
        when is_event and ticker = 'CROSSED' then 19
        when is_event and ticker = 'LOCKED' then 20
        when is_event and ticker = 'NO_ASK' then 0
        else best_bid + 0.01
    end as best_ask
from quotes
