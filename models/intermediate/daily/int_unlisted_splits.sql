-- A quiet overnight jump by a ratio that companies choose. It is only a guess, so it is never applied.
with ratios as (
    select
        unnest(
            [
                1.5,
                2,
                2.5,
                3,
                4,
                5,
                6,
                7,
                8,
                10,
                12,
                15,
                20,
                25,
                30,
                35,
                40,
                50,
                60,
                75,
                80,
                100,
                150,
                200,
                250,
                500,
                1000
            ]
        ) as ratio
)

select
    jumps.series_id,
    jumps.session_date,
    jumps.close,
    jumps.previous_close,
    if(jumps.move < 0, ratios.ratio, 1 / ratios.ratio) as ratio
from {{ ref('int_price_jumps') }} as jumps
semi join {{ ref('int_market_moves') }} using (series_id, session_date)
inner join ratios
    on least(abs(abs(jumps.overnight_move) - ln(ratios.ratio)), abs(abs(jumps.move) - ln(ratios.ratio)))
        <= least(0.02 + jumps.noise, ln(ratios.ratio) / 8)
where not jumps.is_news and abs(jumps.move) > 5 * jumps.noise
qualify
    row_number() over (
        partition by jumps.series_id, jumps.session_date order by abs(abs(jumps.overnight_move) - ln(ratios.ratio))
    ) = 1
