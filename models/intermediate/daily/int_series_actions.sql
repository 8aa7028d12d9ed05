with listed as (
    {{ own_actions(ref('int_daily_bars'), 'series_id', 'session_date') }}
    union all
    select series.series_id, {{ delivered_action('actions') }}
    from {{ ref('int_series') }} as series
    inner join {{ ref('int_corporate_actions') }} as actions on series.symbol = actions.symbol
    where series.feed = 'daily_bars'
)

select * from ({{ counted_once('listed', 'series_id') }})
