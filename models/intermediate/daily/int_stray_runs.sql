-- Days or weeks of whole bars at another level, such as rows of another listing: a quiet overnight jump
-- that nothing explains, and later the same jump back.
with settings as (
    {{ rule_settings('bad_bar', ref('int_series'), max_run_bars='integer', ranges='double', min_distance='double') }}
),

edges as (
    select
        settings.rule,
        settings.max_run_bars,
        settings.min_distance,
        settings.ranges,
        jumps.*,
        lead(jumps.bar_number) over by_date as end_number,
        coalesce(
            abs(jumps.overnight_move + lead(jumps.overnight_move) over by_date) <= 0.03 + 2 * jumps.noise, false
        ) as is_undone
    from {{ ref('int_price_jumps') }} as jumps
    inner join settings on jumps.series_id = settings.series_id
    anti join {{ ref('int_wrong_basis_bars') }} as wrong
        on jumps.series_id = wrong.series_id and jumps.session_date = wrong.session_date
    anti join {{ ref('int_wrong_basis_bars') }} as earlier
        on jumps.series_id = earlier.series_id and jumps.previous_date = earlier.session_date
    where least(abs(jumps.move), abs(jumps.overnight_move)) > greatest(ln(1.5), settings.ranges * jumps.noise)
    window by_date as (partition by settings.rule, jumps.series_id, jumps.listing_number order by jumps.bar_number)
),

-- In a chain of such jumps, every other one leaves the sound level.
chains as (
    select
        *,
        count(*) filter (where not is_undone) over (
            partition by rule, series_id order by bar_number rows between unbounded preceding and 1 preceding
        ) as chain
    from edges
),

runs as (
    select * from chains
    qualify
        row_number() over (partition by rule, series_id, chain order by bar_number) % 2 = 1
        and is_undone and end_number - bar_number between 2 and least(max_run_bars, bar_number - 1)
        and abs(move) > 2 * ranges * noise and not is_wide and (not is_news or abs(move) > ln(10))
)

select
    runs.rule,
    runs.series_id,
    bars.session_date,
    'close' as field,
    bars.close / bars.shares as price,
    runs.previous_close as floor,
    runs.previous_close as ceiling,
    exp(runs.move) - 1 as distance,
    runs.min_distance,
    false as is_busy
from runs
inner join {{ ref('int_bar_moves') }} as bars
    on runs.series_id = bars.series_id and bars.bar_number >= runs.bar_number and bars.bar_number < runs.end_number
