with settings as (
    {{ rule_settings('unit_change', ref('int_series'), tolerance='double') }}
),

bars as (
    {{ bars_by_level(ref('int_unit_steps')) }}
),

restated as (
    select distinct series.series_id, rescalings.first_changed_date as session_date, true as is_restated
    from {{ ref('int_rescalings') }} as rescalings
    inner join {{ ref('int_series') }} as series on rescalings.series_id = series.live_series_id
    where rescalings.is_unit_slip and coalesce(rescalings.turn < series.before_turn, true)
),

-- Prices alone cannot say which unit is right. A reference can. Failing that, a delivery that changed the unit
-- of bars already known is the one at fault, and otherwise days with trades outvote the rest.
sound_levels as (
    select bars.rule, bars.series_id, bars.listing_number, bars.level
    from bars
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
    left join restated using (series_id, session_date)
    group by bars.rule, bars.series_id, bars.listing_number, bars.level
    qualify
        row_number() over (
            partition by bars.rule, bars.series_id, bars.listing_number
            order by
                count(*) filter (where opinions.is_same_level) desc, count(restated.is_restated) > 0,
                count(*) filter (where coalesce(bars.volume > 0, true)) desc, count(*) desc, min(bars.bar_number)
        ) = 1
),

slipped_runs as (
    select bars.rule, bars.series_id, bars.session_date, 'close' as field, bars.level - sound_levels.level as slip
    from bars
    inner join sound_levels using (rule, series_id, listing_number)
    where abs(slip) > 0.01
),

-- Against its own close, where that is sound, a single field needs no neighbours.
fields as (
    select
        series_id,
        session_date,
        unnest(['open', 'high', 'low']) as field,
        unnest([ln(open / close), ln(high / close), ln(low / close)]) as distance
    from {{ ref('int_bar_moves') }}
    where
        greatest(open, high, low) > 30 * least(open, high, low, close) or close > 30 * least(open, high, low)
),

collapses as (
    select * from {{ ref('int_price_jumps') }}
    where abs(move) > ln(30) and is_news
),

slipped_fields as (
    select
        settings.rule, fields.series_id, fields.session_date, fields.field,
        sign(fields.distance) * ln(if(abs(fields.distance) < ln(316), 100, 1000)) as slip
    from fields
    inner join settings using (series_id)
    anti join slipped_runs using (rule, series_id, session_date)
    anti join collapses using (series_id, session_date)
    where abs(fields.distance - slip) <= ln(1 + settings.tolerance)
)

select * from slipped_runs
union all
select * from slipped_fields
