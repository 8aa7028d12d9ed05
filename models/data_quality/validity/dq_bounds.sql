-- Feeds write an empty side of a quote as nothing, or as zero with no size. That is no price.
with limits as (
    {{ rule_settings(
        'bounds', ref('int_price_tapes'), min_price='double', max_price='double', min_size='double', max_size='double'
    ) }}
),

-- Futures and spreads do trade at zero and below it.
settings as (
    select * exclude (min_price), if(is_signed and min_price = 0, -max_price, min_price) as min_price
    from limits
),

{% set origin = 'tape_id, dataset_id, source_file, source_row, event_ns' %}
sides as (
    select {{ origin }}, 'price' as price_name, price, 'size' as size_name, size
    from {{ ref('int_trades') }}
    where is_live
    union all
    select {{ origin }}, 'bid' as price_name, bid as price, 'bid_size' as size_name, bid_size as size
    from {{ ref('int_quotes') }}
    where bid != 0 or (bid = 0 and bid_size != 0)
    union all
    select {{ origin }}, 'ask' as price_name, ask as price, 'ask_size' as size_name, ask_size as size
    from {{ ref('int_quotes') }}
    where ask != 0 or (ask = 0 and ask_size != 0)
),

-- NaN sorts above every number, so the upper limits catch it.
judged as (
    select
        sides.*,
        settings.* exclude (tape_id, dataset_id),
        not coalesce(sides.price > settings.min_price and sides.price <= settings.max_price, false) as is_bad_price,
        case
            when settings.feed = 'quotes' then sides.size not between settings.min_size and settings.max_size
            else not coalesce(sides.size > settings.min_size and sides.size <= settings.max_size, false)
        end as is_bad_size
    from sides
    inner join settings on sides.tape_id = settings.tape_id
),

breaches as (
    select
        *,
        if(is_bad_price, price, size) as observed,
        case
            when is_bad_price then if(price > max_price, max_price, min_price)
            else if(size > max_size, max_size, min_size)
        end as threshold,
        concat(
            if(is_bad_price, price_name, size_name), ' is ', coalesce({{ number_text('observed') }}, 'missing')
        ) as detail
    from judged
    where is_bad_price or is_bad_size
)

{{ row_flags('breaches') }}
union all
select * from {{ ref('int_daily_bounds_flags') }}
