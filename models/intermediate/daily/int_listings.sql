-- A ticker outlives its company. Rules never compare bars across the end of a listing.
with listed_ends as (
    {{ listing_ends(ref('int_corporate_actions'), ref('int_instruments')) }}
),

ends as (
    select series.series_id, ends.last_date
    from {{ ref('int_series') }} as series
    inner join listed_ends as ends on series.symbol = ends.symbol
    where ends.last_date is not null
    union
    select series_id, date '9999-12-31' as last_date from {{ ref('int_series') }}
)

select
    series_id,
    cast(row_number() over by_date as integer) as listing_number,
    lag(last_date + 1, 1, date '0001-01-01') over by_date as first_date,
    last_date
from ends
window by_date as (partition by series_id order by last_date)
