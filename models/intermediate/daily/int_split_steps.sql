-- A jump the size of a listed split, either way, may be the edge of bars on the wrong basis. Stocks that
-- split also crash, so the further it lies from the ex-date, the more it has to prove.
with settings as (
    {{ rule_settings('split_mismatch', ref('int_series'), near_days='integer', reach_days='integer') }}
),

-- A ratio written upside down is a step of twice its size.
fits as (
    select
        settings.rule,
        jumps.*,
        splits.ex_date,
        splits.size as ratio,
        splits.ex_date > jumps.previous_date and splits.ex_date <= jumps.session_date as is_on_ex_date,
        abs(ln(splits.size)) as split_size,
        sign(jumps.move) * split_size * if(is_on_ex_date and abs(jumps.move) > 1.6 * split_size, 2, 1) as step,
        least(abs(jumps.overnight_move - step), abs(jumps.move - step)) as misfit,
        misfit <= 0.02 + least(jumps.noise, split_size / 10) as is_exact,
        split_size > jumps.noise * if(split_size >= ln(1.9), 5, if(jumps.volume_move is null, 25, 10)) as is_distinct,
        sign(step) != sign(ln(splits.size)) as is_unapplied,
        abs(jumps.session_date - splits.ex_date) <= settings.near_days as is_near,
        splits.ex_date - jumps.session_date <= settings.reach_days as is_in_reach
    from {{ ref('int_price_jumps') }} as jumps
    inner join settings using (series_id)
    inner join {{ ref('int_listings') }} as listings using (series_id, listing_number)
    inner join {{ ref('int_series_actions') }} as splits
        on jumps.series_id = splits.series_id and splits.ex_date between listings.first_date and listings.last_date
    where
        splits.action = 'split'
        and abs(jumps.move) > split_size / 2 and split_size > 3 * jumps.noise and misfit <= 0.35 * split_size
        and (is_exact or abs(jumps.overnight_move) > split_size / 2)
    qualify
        row_number() over (
            partition by settings.rule, jumps.series_id, jumps.bar_number
            order by
                is_on_ex_date desc, is_near desc, round(misfit, 6), splits.ex_date < jumps.session_date,
                abs(jumps.session_date - splits.ex_date)
        ) = 1
),

judged as (
    select
        *,
        case
            when is_on_ex_date then is_exact or not is_news or split_size >= ln(4)
            -- In unadjusted bars, this is what a split that is missing from the list looks like.
            when is_unapplied and not is_adjusted then false
            when is_news or split_size < 5 * noise then false
            when is_near then is_exact or split_size >= ln(4)
            else session_date < ex_date and is_exact and is_distinct and (split_size >= ln(3) or is_in_reach)
        end as is_sure
    from fits
),

followed as (
    select *, lead(judged) over (partition by rule, series_id, listing_number order by bar_number) as next from judged
),

-- The two edges of a run vouch for each other. A short run may well have the wrong volume too.
paired as (
    select
        *,
        next.bar_number - bar_number <= 10 as is_short,
        abs(step + next.step) < 1e-6 and case
            when is_sure or next.is_sure
                then is_short or ((is_exact or not is_news) and (next.is_exact or not next.is_news))
            else
                is_exact and next.is_exact and is_distinct and not (is_wide or next.is_wide)
                and (is_short or not (is_news or next.is_news))
        end as is_undone_by_next
    from followed
)

select
    rule, series_id, listing_number, bar_number, session_date, ex_date, ratio, step,
    is_on_ex_date, is_unapplied, is_adjusted
from paired
qualify
    is_sure or is_undone_by_next
    or lag(is_undone_by_next) over (partition by rule, series_id, listing_number order by bar_number)
