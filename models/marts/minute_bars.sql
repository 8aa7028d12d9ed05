select
    source,
    symbol,
    session_date,
    date_trunc('minute', make_timestamp(epoch_ns(event_at) // 1000)) as minute_at,
    arg_min(price, (event_at, source_file, source_row)) as open,
    max(price) as high,
    min(price) as low,
    arg_max(price, (event_at, source_file, source_row)) as close,
    sum(size) as volume,
    sum(price * size) / nullif(sum(size), 0) as vwap,
    count(*) as trades
from {{ ref('clean_trades') }}
group by all
