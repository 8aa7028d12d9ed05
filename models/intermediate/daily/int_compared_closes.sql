-- An official close is as traded, so a split-adjusted bar is taken back to that day's shares.
with closes as (
    {{ official_closes(ref('int_pending_close_slices')) }}
),

with_bars as (
    select
        bars.source,
        bars.symbol,
        bars.session_date,
        bars.event_ns,
        -- A source's own close is the row to look at. Another's is the yardstick for this source's bar.
        if(closes.source = bars.source, 'closes', 'daily_bars') as feed,
        if(closes.source = bars.source, closes.dataset_id, bars.dataset_id) as dataset_id,
        if(closes.source = bars.source, closes.source_file, bars.source_file) as source_file,
        if(closes.source = bars.source, closes.source_row, bars.source_row) as source_row,
        closes.source as official_source,
        closes.close as official_close,
        'the bar''s close' as compared_with,
        bars.close * counts.shares / counts_then.shares as price
    from {{ ref('int_daily_bars') }} as bars
    inner join closes on bars.symbol = closes.symbol and bars.session_date = closes.session_date
    inner join {{ ref('int_share_counts') }} as counts
        on bars.series_id = counts.series_id and bars.basis_date between counts.first_date and counts.last_date
    inner join {{ ref('int_share_counts') }} as counts_then
        on bars.series_id = counts_then.series_id
            and bars.session_date between counts_then.first_date and counts_then.last_date
    where bars.series_id > 0 and bars.adjustment != 'total'
)

select * from with_bars
union all by name
select
    trades.source, trades.symbol, trades.session_date, trades.event_ns, trades.feed,
    trades.dataset_id, trades.source_file, trades.source_row, trades.price,
    closes.source as official_source,
    closes.close as official_close,
    if(trades.is_closing_auction, 'the closing auction', 'the last trade') as compared_with
from {{ ref('int_closing_trades') }} as trades
inner join {{ ref('int_traded_closes') }} as closes
    on trades.symbol = closes.symbol and trades.session_date = closes.session_date
