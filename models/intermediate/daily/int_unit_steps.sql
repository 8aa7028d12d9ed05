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
)

-- A collapse happens during the day, and a 1-for-100 split takes the volume with it.
select rule, series_id, listing_number, bar_number, step
from fits
where
    is_undone
    or (
        is_close and not (is_news and abs(overnight_move) < abs(move) / 2)
        and coalesce(volume_move / step > -0.6, true)
    )
