{{ config(materialized='view') }}

-- Ticks are counted by the hour, so that a half day or a shorter window is not taken for a light file.
with datasets as (
    select dataset_id, venue, window_start_ns, window_end_ns
    from {{ ref('stg_datasets') }}
    where feed in ('events', 'trades', 'quotes') and load_state = 'loaded'
),

dates as (
    select distinct dataset_id, session_date
    from {{ ref('stg_parts') }}
    inner join datasets using (dataset_id)
    where window_start_ns is null or window_end_ns is null
    union all
    select
        dataset_id,
        unnest(generate_series(
            make_timestamp_ns(window_start_ns)::date - 1, make_timestamp_ns(window_end_ns)::date + 1, interval 1 day
        ))::date as session_date
    from datasets
)

select
    datasets.dataset_id,
    coalesce(sum(greatest(
        0,
        least(sessions.regular_close_ns, datasets.window_end_ns)
        - greatest(sessions.regular_open_ns, datasets.window_start_ns)
    )) filter (where sessions.session_date is not null), 0) / 3600e9 as open_hours
from datasets
inner join dates on datasets.dataset_id = dates.dataset_id
left join {{ ref('calendar_sessions') }} as sessions
    on datasets.venue = sessions.venue and dates.session_date = sessions.session_date
group by all
