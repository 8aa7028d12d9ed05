-- A cell that the user's row leaves empty keeps its default, or else is that of a regular trade.
select
    condition_set,
    code,
    coalesce(own.is_trade, defaults.is_trade, true) as is_trade,
    coalesce(own.is_at_market, defaults.is_at_market, true) as is_at_market,
    coalesce(own.is_auction, defaults.is_auction, false) as is_auction,
    coalesce(own.sets_last, defaults.sets_last, 'yes') as sets_last,
    coalesce(own.sets_high_low, defaults.sets_high_low, 'yes') as sets_high_low,
    coalesce(own.counts_volume, defaults.counts_volume, true) as counts_volume,
    coalesce(own.unless, defaults.unless) as unless
from {{ ref('sale_conditions') }} as defaults
full outer join {{ source('config', 'sale_conditions') }} as own using (condition_set, code)
