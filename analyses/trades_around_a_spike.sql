-- The largest spike, with the five seconds on each side of it.
with spike as (
    select * from {{ ref('triage') }}
    where kind = 'spike' and feed = 'trades'
    order by abs(observed) desc
    limit 1
)

select trades.event_at, trades.price, trades.size, trades.has_error, trades.source_file, trades.source_row
from {{ ref('all_trades') }} as trades
inner join spike
    on trades.source = spike.source and trades.symbol = spike.symbol and trades.session_date = spike.session_date
where abs(epoch_ns(trades.event_at) - epoch_ns(spike.event_at)) <= 5e9
order by trades.event_at, trades.source_row
