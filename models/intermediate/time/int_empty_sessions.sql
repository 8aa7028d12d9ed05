-- A session that a window claims, and of which the source has not one tick, has no tape for a rule to walk along.
with standing as (
    select dataset_id, sum(rows) as rows from {{ ref('int_tick_slices') }}
    where superseded_by is null and feed != 'busts'
    group by all
),

claimed as (
    select
        datasets.source,
        datasets.feed,
        datasets.dataset_id,
        datasets.symbol,
        sessions.session_date,
        greatest(datasets.window_start_ns, sessions.regular_open_ns) as event_ns,
        least(datasets.window_end_ns, sessions.regular_close_ns) as end_ns,
        (end_ns - event_ns) / 1e9 as seconds,
        sum(seconds) over (partition by datasets.dataset_id) / standing.rows as pace_seconds
    from {{ ref('stg_datasets') }} as datasets
    inner join standing on datasets.dataset_id = standing.dataset_id
    inner join {{ ref('calendar_sessions') }} as sessions
        on
            datasets.venue = sessions.venue
            and datasets.window_start_ns < sessions.regular_close_ns
            and datasets.window_end_ns > sessions.regular_open_ns
)

select * from claimed
anti join {{ ref('int_tick_slices') }} using (source, feed, session_date)
