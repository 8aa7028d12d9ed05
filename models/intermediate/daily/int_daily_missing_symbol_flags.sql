-- A symbol whose bars stop while its source goes on. A file of one symbol, downloaded once, may end on any day.
-- Once the symbol is back, the hole is missing_dates'.
with slices as (
    select * from {{ ref('int_fact_slices') }}
    where feed = 'daily_bars' and voided_by is null and symbol is not null and last_date is not null
),

symbols as (
    select
        source,
        feed,
        symbol,
        arg_max(venue, (last_date, turn)) as venue,
        arg_max(dataset_id, (last_date, turn)) as last_dataset_id,
        min(last_date) < max(last_date) as is_regular,
        max(last_date) as last_date
    from slices
    group by all
),

companions as (
    select slices.dataset_id as last_dataset_id, max(symbols.last_date) as last_date
    from slices
    inner join symbols using (source, symbol)
    group by all
),

deliveries as (
    select source, venue, last_date, arg_min(dataset_id, turn) as dataset_id from slices
    group by all
),

stopped as (
    select
        symbols.*,
        if(symbols.is_regular, max(symbols.last_date) over (partition by source, venue), companions.last_date)
            as end_date
    from symbols
    inner join companions using (last_dataset_id)
    qualify end_date > symbols.last_date
),

ends as (
    {{ listing_ends(ref('int_corporate_actions'), ref('int_instruments')) }}
),

absent as (
    select
        settings.*,
        deliveries.dataset_id,
        sessions.session_date,
        epoch_ns(sessions.session_date) as event_ns,
        epoch_ns(settings.end_date) as end_ns,
        settings.end_date - settings.last_date as observed,
        0 as threshold,
        concat('No bar of ', settings.symbol, ' after ', settings.last_date, ', and no delisting or rename') as detail
    from ({{ rule_settings('missing_symbol', 'stopped') }}) as settings
    asof join {{ ref('calendar_sessions') }} as sessions
        on settings.venue = sessions.venue and settings.last_date < sessions.session_date
    asof join deliveries
        on settings.source = deliveries.source and settings.venue = deliveries.venue
            and sessions.session_date <= deliveries.last_date
    -- Trading often stops some days before the delisting takes effect.
    anti join ends
        on settings.symbol = ends.symbol and ends.last_date - settings.last_date between -1 and 21
    where sessions.session_date <= settings.end_date
)

{{ stretch_flags('absent', subject='last_date') }}
