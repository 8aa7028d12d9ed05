-- Each dividend beside its ex-date's bar, as shares of the close before.
with dividends as (
    select
        actions.series_id,
        actions.ex_date,
        actions.size as amount,
        actions.size * counts.shares as paid,
        actions.is_repeat,
        median(actions.size * counts.shares) over (
            by_date rows between 4 preceding and 4 following exclude current row
        ) as usual_paid,
        lead(actions.ex_date) over by_date as next_date,
        lag(actions.ex_date) over by_date as previous_ex_date,
        lag(actions.is_repeat) over by_date as is_repeated
    from {{ ref('int_series_actions') }} as actions
    inner join {{ ref('int_share_counts') }} as counts
        on actions.series_id = counts.series_id and actions.basis_date between counts.first_date and counts.last_date
    where actions.action = 'dividend'
    window by_date as (partition by actions.series_id order by actions.ex_date)
),

-- An ex-date can fall on a day without a bar.
days as (
    select *, ex_date + unnest(range(7))::int as session_date from dividends
),

ex_bars as (
    select days.*, bars.* exclude (series_id, session_date)
    from days
    inner join {{ ref('int_market_moves') }} as bars using (series_id, session_date)
    where bars.previous_date < days.ex_date
)

select
    ex_bars.series_id,
    ex_bars.listing_number,
    ex_bars.bar_number,
    ex_bars.session_date,
    ex_bars.ex_date,
    ex_bars.amount,
    if(ex_bars.is_repeat, ex_bars.next_date, if(ex_bars.is_repeated, ex_bars.previous_ex_date, null)) as twin_date,
    today.adjustment = 'total' as is_in_prices,
    ex_bars.paid / ex_bars.previous_close as yield,
    ex_bars.usual_paid / ex_bars.previous_close as usual_yield,
    1 - coalesce(ex_bars.open, ex_bars.close) / ex_bars.previous_close as opening_drop,
    1 - ex_bars.close / ex_bars.previous_close as closing_drop,
    -- Two downloads may each be adjusted as of their own day, so only one delivery's adj_close is compared.
    if(
        today.dataset_id = yesterday.dataset_id and today.adj_close > 0 and yesterday.adj_close > 0,
        1 - (yesterday.adj_close / ex_bars.previous_close) / (today.adj_close / ex_bars.close), null
    ) as adjusted_yield,
    0.01 / today.adj_close as cent
from ex_bars
inner join {{ ref('int_daily_bars') }} as today using (series_id, session_date)
inner join {{ ref('int_daily_bars') }} as yesterday
    on ex_bars.series_id = yesterday.series_id and ex_bars.previous_date = yesterday.session_date
