-- The latest bars set the basis, since adjusting changes only the past. The exception is a few last
-- bars that fell back to the old basis, or that wait for a split which was dated too early.
with steps as (
    select * from {{ ref('int_split_steps') }}
),

bars as (
    {{ bars_by_level('steps') }}
),

latest as (
    select rule, series_id, listing_number, max(bar_number) as bar_number, arg_max(level, bar_number) as level
    from bars
    group by all
),

sound_levels as (
    select
        latest.* exclude (bar_number, level),
        latest.level - if(
            not steps.is_unapplied and case
                when steps.is_on_ex_date then not steps.is_adjusted and latest.bar_number = steps.bar_number
                else steps.session_date > steps.ex_date and latest.bar_number - steps.bar_number < 5
            end,
            steps.step, 0
        ) as level
    from latest
    asof join steps using (rule, series_id, listing_number, bar_number)
),

wrong_bars as (
    select bars.*, exp(bars.level - sound_levels.level) as factor
    from bars
    inner join sound_levels using (rule, series_id, listing_number)
    where abs(bars.level - sound_levels.level) > 0.001
)

-- The step that ends a bar's run names the split; the last run has only the step that began it.
select
    wrong_bars.rule,
    wrong_bars.series_id,
    wrong_bars.bar_number,
    wrong_bars.session_date,
    wrong_bars.factor,
    steps.session_date as step_date,
    steps.ex_date,
    steps.ratio,
    steps.is_on_ex_date,
    steps.is_unapplied,
    steps.is_adjusted
from wrong_bars
inner join steps using (rule, series_id, listing_number)
qualify
    row_number() over (
        partition by wrong_bars.rule, wrong_bars.series_id, wrong_bars.bar_number
        order by steps.bar_number <= wrong_bars.bar_number, abs(steps.bar_number - wrong_bars.bar_number)
    ) = 1
