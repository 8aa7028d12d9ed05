-- Sessions that a delivery's window claims before a series' first bar or after its last. A symbol that
-- starts or stops within its delivery's rows is no shortfall of the delivery.
with deliveries as (
    select
        slices.dataset_id,
        datasets.venue,
        datasets.window_start_ns,
        datasets.window_end_ns,
        min(slices.first_date) as first_date,
        max(slices.last_date) as last_date
    from {{ ref('int_fact_slices') }} as slices
    inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    where slices.feed = 'daily_bars'
        and slices.dataset_id in (select dataset_id from {{ ref('int_pending_fact_slices') }})
    group by all
),

claims as (
    select deliveries.*, opening.session_date as claimed_from, closing.session_date as claimed_to
    from deliveries
    asof join {{ ref('calendar_sessions') }} as opening
        on deliveries.venue = opening.venue and deliveries.window_start_ns <= opening.regular_open_ns
    asof join {{ ref('calendar_sessions') }} as closing
        on deliveries.venue = closing.venue and deliveries.window_end_ns >= closing.regular_close_ns
    where deliveries.window_start_ns < epoch_ns(deliveries.first_date)
        or deliveries.window_end_ns > epoch_ns(deliveries.last_date)
),

series as (
    select
        slices.series_id,
        min(slices.first_date) as first_date,
        max(slices.last_date) as last_date,
        min(claims.claimed_from) filter (where slices.first_date = claims.first_date) as claimed_from,
        max(claims.claimed_to) filter (where slices.last_date = claims.last_date) as claimed_to
    from {{ ref('int_pending_fact_slices') }} as slices
    inner join claims on slices.dataset_id = claims.dataset_id
    group by all
)

select
    series.series_id,
    series.first_date as beside_date,
    greatest(series.claimed_from, listings.first_date) as first_date,
    series.first_date - 1 as last_date
from series
inner join {{ ref('int_listings') }} as listings
    on series.series_id = listings.series_id and series.first_date between listings.first_date and listings.last_date
where series.claimed_from < series.first_date
union all
select
    series.series_id,
    series.last_date as beside_date,
    series.last_date + 1 as first_date,
    least(series.claimed_to, listings.last_date - 1) as last_date
from series
inner join {{ ref('int_listings') }} as listings
    on series.series_id = listings.series_id and series.last_date between listings.first_date and listings.last_date
where series.claimed_to > series.last_date
