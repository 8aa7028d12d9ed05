-- Many vendors write no bar on a day without trades. In a thin name, frequent short holes are only notes.
with settings as (
    {{ rule_settings('missing_dates', ref('int_series'), min_sessions='integer', thin_volume='double') }}
),

holes as (
    select
        holes.*,
        bars.source,
        bars.feed,
        bars.dataset_id,
        bars.symbol,
        count(*) over nearby as holes_nearby,
        median(bars.volume) over nearby as usual_volume
    from {{ ref('int_absent_sessions') }} as holes
    inner join {{ ref('int_daily_bars') }} as bars
        on holes.series_id = bars.series_id and holes.beside_date = bars.session_date
    window nearby as (
        partition by holes.series_id order by holes.first_date
        range between interval 1 year preceding and interval 1 year following
    )
),

stretches as (
    select
        holes.*,
        settings.rule,
        holes.first_date as session_date,
        epoch_ns(holes.first_date) as event_ns,
        epoch_ns(holes.last_date) as end_ns,
        holes.sessions as observed,
        settings.min_sessions as threshold,
        holes.sessions <= 5 and holes.holes_nearby >= 4 and holes.usual_volume < settings.thin_volume as is_thin,
        concat(
            if(
                holes.sessions = 1, concat('No bar on ', holes.first_date),
                concat('No bar in ', holes.sessions, ' sessions, from ', holes.first_date, ' to ', holes.last_date)
            ),
            if(is_thin, ', in a name so thin that it may not have traded', '')
        ) as detail
    from holes
    inner join settings on holes.series_id = settings.series_id
    where holes.sessions >= settings.min_sessions
)

{{ stretch_flags('stretches', "if(is_thin, 'info', null)") }}
