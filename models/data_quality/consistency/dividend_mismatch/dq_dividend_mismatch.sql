-- A price drops by about its dividend. That shows only where the dividend outweighs an ordinary day.
with settings as (
    select
        *,
        -- A dividend shows if the price falls by this share of it. It must, if it is this many times the usual one.
        1 / 3 as min_drop_share,
        30 as unusual_factor,
        -- A drop of between these multiples of a dividend points to one given in the wrong unit.
        40 as min_slip,
        250 as max_slip,
        -- With no other dividend to compare, that drop must also be this many ordinary days.
        3 as slip_moves,
        -- All of a series' dividends are too small if it has this many, this share of them drop by 20 to 400 times
        -- their size, and the drops together are this many times what chance gives.
        3 as min_dividends,
        0.75 as min_slipped_share,
        4 as min_drops_score,
        -- Rounding adj_close to a cent explains a step of up to this share.
        0.001 as max_rounding
    from ({{ rule_settings('dividend_mismatch', ref('int_series'), min_yield='double', adj_close_tolerance='double') }})
),

listed as (
    select
        series_id,
        ex_date,
        size as amount,
        size_per_first_share as paid,
        median(size_per_first_share) over (by_date rows between 4 preceding and 4 following exclude current row)
            as usual_paid,
        case
            when is_repeat then lead(ex_date) over by_date
            when lag(is_repeat) over by_date then lag(ex_date) over by_date
        end as twin_date
    from {{ ref('int_series_actions') }}
    where action = 'dividend'
    window by_date as (partition by series_id order by ex_date)
),

-- An ex-date can fall on a day without a bar.
ex_bars as (
    select days.*, bars.* exclude (series_id, session_date)
    from (select *, ex_date + unnest(range(7))::int as session_date from listed) as days
    inner join {{ market_moves() }} as bars using (series_id, session_date)
    where bars.previous_date < days.ex_date
),

-- Each dividend beside its ex-date's bar, as shares of the close before.
dividends as (
    select
        ex_bars.series_id,
        ex_bars.listing_number,
        ex_bars.bar_number,
        ex_bars.session_date,
        ex_bars.ex_date,
        ex_bars.amount,
        ex_bars.twin_date,
        today.adjustment = 'total' as is_in_prices,
        ex_bars.paid / ex_bars.previous_close as yield,
        ex_bars.usual_paid / ex_bars.previous_close as usual_yield,
        1 - coalesce(ex_bars.open, ex_bars.close) / ex_bars.previous_close as opening_drop,
        1 - ex_bars.close / ex_bars.previous_close as closing_drop,
        -- Two downloads may each be adjusted as of their own day, so only one delivery's adj_close is compared.
        if(
            today.dataset_id = yesterday.dataset_id and least(today.adj_close, yesterday.adj_close) > 0
            and isfinite(today.adj_close * yesterday.adj_close),
            1 - (yesterday.adj_close / ex_bars.previous_close) / (today.adj_close / ex_bars.close), null
        ) as adjusted_yield,
        0.01 / today.adj_close as cent,
        today.capital_gain,
        -- Only a dividend that is at least the gain can include it.
        if(today.dividend >= 2 * today.capital_gain, today.capital_gain / today.dividend * yield, null) as gain_yield,
        ex_bars.previous_close / ex_bars.shares as price
    from {{ few_rows('ex_bars') }} as ex_bars
    inner join {{ ref('int_daily_bars') }} as today using (series_id, session_date)
    inner join {{ ref('int_daily_bars') }} as yesterday
        on ex_bars.series_id = yesterday.series_id and ex_bars.previous_date = yesterday.session_date
),

measured as (
    select
        *,
        if({{ is_a_tick_or_two('opening_drop * price', 'tick_size') }}, 0, opening_drop) as clear_drop,
        clear_drop / yield between 20 and 400 as is_far_too_small,
        -- What the payout claims beyond the fall. Prices that have it folded in should not move at all.
        if(is_in_prices, 0, yield) - closing_drop as unpaid_yield,
        count(*) over history >= min_dividends and avg(is_far_too_small::int) over history >= min_slipped_share
        and median(clear_drop / yield) over history between min_slip and max_slip
        and sum(clear_drop / usual_move) over history > min_drops_score * sqrt(count(*) over history)
            as are_all_too_small
    from ({{ with_surroundings('dividends') }})
    inner join settings using (series_id)
    window history as (partition by rule, series_id, listing_number)
),

judged as (
    select
        *,
        yield as observed,
        min_yield as threshold,
        case
            when amount < 0 then 'is negative'
            when twin_date is not null then concat('is listed again for ', twin_date)
            when unpaid_yield between greatest(gain_yield / 2, slip_moves * usual_move) and 2 * gain_yield
                then concat('counts its capital gain of ', {{ price_text('capital_gain') }}, ' twice')
            when is_in_prices then null
            when yield >= 1 then 'is more than the whole price'
            when
                greatest(opening_drop, closing_drop) < min_drop_share * yield
                and (yield > min_yield or yield > unusual_factor * usual_yield)
                and yield - opening_drop > 2 * coalesce(usual_move, 0)
                and not {{ is_a_tick_or_two('amount', 'tick_size') }}
                then format('is {:.1f}% of the price, which moved {:+.1f}% overnight', 100 * yield, -100 * opening_drop)
            when
                clear_drop / yield between min_slip and max_slip and closing_drop > opening_drop / 2
                and opening_drop > usual_move
                and coalesce(
                    usual_yield > unusual_factor * yield, opening_drop > greatest(min_yield, slip_moves * usual_move)
                )
                then format('is about a hundredth of the {:.1f}% that the price dropped', 100 * opening_drop)
            when are_all_too_small
                then format('is {:.3f}% of the price: like the others, about a hundredth of its drop', 100 * yield)
            when abs(adjusted_yield - yield) > adj_close_tolerance * yield + least(cent, max_rounding) + 1e-5
                then format(
                        'is {:.2f}% of the price, but adj_close allows for {:.2f}%', 100 * yield, 100 * adjusted_yield
                    )
        end as cause
    from measured
),

mismatches as (
    select
        *,
        concat(
            if(capital_gain is null, 'The dividend of ', 'The payout of '), {{ price_text('amount') }}, ' on ', ex_date,
            ' ', cause
        ) as detail
    from judged
    where cause is not null
),

without_dividends as (
    select *, 'No dividend is listed for these dates' as reason from settings
    anti join dividends using (series_id)
)

{{ bar_flags(few_rows('mismatches')) }}
union all
{{ unjudged_series('without_dividends') }}
