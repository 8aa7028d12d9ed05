-- Pence for pounds, or a lost decimal point: 100 or 1,000 times, with the volume left alone.
with settings as (
    {{ rule_settings('unit_change', ref('int_series'), tolerance='double') }}
),

fits as (
    select
        settings.rule,
        jumps.*,
        sign(jumps.move) * ln(if(abs(jumps.move) < ln(316), 100, 1000)) as step,
        least(abs(jumps.move - step), abs(jumps.overnight_move - step))
        <= ln(1 + settings.tolerance) + least(jumps.noise, 0.5) as is_close,
        (lead(step) over by_date = -step and (is_close or lead(is_close) over by_date))
        or (lag(step) over by_date = -step and (is_close or lag(is_close) over by_date)) as is_undone
    from {{ ref('int_price_jumps') }} as jumps
    inner join settings on jumps.series_id = settings.series_id
    anti join {{ ref('int_split_steps') }} as splits
        on jumps.series_id = splits.series_id and jumps.bar_number = splits.bar_number
    anti join {{ ref('int_second_opinions') }} as opinions
        on jumps.series_id = opinions.series_id and jumps.session_date = opinions.session_date and opinions.is_same_move
    where abs(jumps.move) between ln(30) and ln(3000)
    window by_date as (partition by settings.rule, jumps.series_id, jumps.listing_number order by jumps.bar_number)
),

-- A collapse happens during the day, and a 1-for-100 split takes the volume with it.
steps as (
    select * from fits
    where is_undone or (
        is_close and not (is_news and abs(overnight_move) < abs(move) / 2) and coalesce(volume_move / step > -0.6, true)
    )
),

bars as (
    {{ bars_by_level('steps') }}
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
    from {{ ref('int_bar_moves') }} as bars
    where
        greatest(open, high, low) > 30 * least(open, high, low, close) or close > 30 * least(open, high, low)
),

slipped_fields as (
    select
        settings.rule, fields.series_id, fields.session_date, fields.field,
        sign(fields.distance) * ln(if(abs(fields.distance) < ln(316), 100, 1000)) as slip
    from fields
    inner join settings using (series_id)
    anti join slipped_runs using (rule, series_id, session_date)
    anti join (select * from {{ ref('int_price_jumps') }} where abs(move) > ln(30) and is_news) using (series_id, session_date)
    where abs(fields.distance - slip) <= ln(1 + settings.tolerance)
)

select * from slipped_runs
union all
select * from slipped_fields
