-- A price drops by about its dividend. That shows only where the dividend outweighs an ordinary day.
with settings as (
    {{ rule_settings('dividend_mismatch', ref('int_series'), min_yield='double', adj_close_tolerance='double') }}
),

dividends as (
    select days.*, settings.rule, settings.min_yield, settings.adj_close_tolerance
    from {{ ref('int_dividend_days') }} as days
    inner join settings on days.series_id = settings.series_id
),

judged as (
    select
        *,
        yield as observed,
        min_yield as threshold,
        case
            when amount < 0 then 'is negative'
            when twin_date is not null then concat('is listed again for ', twin_date)
            when not is_in_prices and yield >= 1 then 'is more than the whole price'
            when not is_in_prices and greatest(opening_drop, closing_drop) < yield / 3
                and (yield > min_yield or yield > 30 * usual_yield)
                and yield - opening_drop > 2 * coalesce(usual_move, 0)
                then format('is {:.1f}% of the price, which moved {:+.1f}% overnight', 100 * yield, -100 * opening_drop)
            when not is_in_prices and opening_drop / yield between 40 and 250 and closing_drop > opening_drop / 2
                and opening_drop > usual_move
                and coalesce(usual_yield > 30 * yield, opening_drop > greatest(min_yield, 3 * usual_move))
                then format('is about a hundredth of the {:.1f}% that the price dropped', 100 * opening_drop)
            when not is_in_prices
                and abs(adjusted_yield - yield) > adj_close_tolerance * yield + least(cent, 0.001) + 1e-5
                then format(
                        'is {:.2f}% of the price, but adj_close allows for {:.2f}%', 100 * yield, 100 * adjusted_yield
                    )
        end as cause
    from ({{ with_surroundings('dividends') }})
),

mismatches as (
    select *, concat('The dividend of ', {{ price_text('amount') }}, ' on ', ex_date, ' ', cause) as detail
    from judged
    where cause is not null
)

{{ bar_flags('mismatches') }}
