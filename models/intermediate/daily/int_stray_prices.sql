-- A price beyond the range of both neighbours. The newest bar has no next day yet, so its own close
-- stands in for it, as the open does before the first bar.
with settings as (
    {{ rule_settings('bad_bar', ref('int_series'), min_distance='double', ranges='double') }}
),

-- What lies outside yesterday's range is at least as far from yesterday's close.
suspects as (
    select settings.rule, settings.min_distance, settings.ranges, bars.*
    from {{ ref('int_bar_moves') }} as bars
    inner join settings on bars.series_id = settings.series_id
    where
        greatest(bars.open, bars.high, bars.low, bars.close) / coalesce(bars.previous_close, bars.open)
        > 1 + min_distance
        or least(bars.open, bars.high, bars.low, bars.close) / coalesce(bars.previous_close, bars.open)
        < 1 - min_distance
),

-- A neighbour's own slipped high or low is no part of its range.
neighbours as (
    select
        sides.rule,
        sides.series_id,
        sides.bar_number,
        max(greatest(others.close, if(others.high < others.close * 30, others.high, null))) as highest,
        min(least(others.close, if(others.low > others.close / 30, others.low, null))) as lowest,
        min(others.day_range) as neighbour_range,
        bool_or(sides.side = 1) as has_next
    from (select *, unnest([-1, 1]) as side from suspects) as sides
    inner join {{ ref('int_bar_moves') }} as others
        on sides.series_id = others.series_id and sides.listing_number = others.listing_number
            and sides.bar_number + sides.side = others.bar_number
    group by all
),

bounded as (
    select
        *,
        case when not has_next then close when previous_close is null then open end as stand_in,
        greatest(highest, stand_in) as ceiling,
        least(lowest, stand_in) as floor
    from suspects
    inner join neighbours using (rule, series_id, bar_number)
),

prices as (
    select *, unnest(['open', 'high', 'low', 'close']) as field, unnest([open, high, low, close]) as price
    from bounded
),

outside as (
    select *, price / if(price > ceiling, ceiling, floor) as ratio
    from prices
    where price > ceiling * (1 + min_distance) or price < floor * (1 - min_distance)
)

-- A sound bar between two bad ones is also far from both, but not from the weeks around it.
select
    rule,
    series_id,
    session_date,
    field,
    price / shares as price,
    floor / shares as floor,
    ceiling / shares as ceiling,
    ratio - 1 as distance,
    min_distance,
    coalesce(volume > 3 * volume_before, false) as is_busy
from ({{ with_surroundings('outside') }})
where
    abs(ln(ratio)) > ranges * greatest(usual_range, usual_move, neighbour_range, 0)
    and abs(ln(price / usual_close)) > abs(ln(ratio)) / 2
