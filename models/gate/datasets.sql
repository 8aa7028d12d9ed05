{{ config(schema='main', contract={'enforced': true}) }}

-- A fact is timed at midnight UTC of its date.
with dates as (
    select
        dataset_id,
        min(coalesce(session_date, make_timestamp_ns(first_ns)::date)) as first_date,
        max(coalesce(session_date, make_timestamp_ns(last_ns)::date)) as last_date
    from {{ ref('stg_file_symbols') }}
    group by all
)

select
    datasets.dataset_id,
    datasets.manifest,
    datasets.source,
    datasets.feed,
    verdicts.state,
    verdicts.reason,
    datasets.rows,
    datasets.content_hash,
    datasets.venue,
    datasets.format,
    datasets.role,
    coalesce(dates.first_date, make_timestamp_ns(datasets.window_start_ns)::date) as first_date,
    coalesce(dates.last_date, make_timestamp_ns(datasets.window_end_ns - 1)::date) as last_date,
    make_timestamp_ns(datasets.delivered_ns)::timestamp as delivered_at,
    datasets.reading
from {{ ref('stg_datasets') }} as datasets
inner join {{ ref('verdicts') }} as verdicts on datasets.dataset_id = verdicts.dataset_id
left join dates on datasets.dataset_id = dates.dataset_id
-- One that was refused for its `supersedes` leaves once it is mended, as those do that could not be loaded.
where
    verdicts.state != 'rejected' or verdicts.actor != 'tapecheck'
    or datasets.dataset_id not in (select unnest(later.replaces) from {{ ref('stg_datasets') }} as later)
order by datasets.delivery_order
