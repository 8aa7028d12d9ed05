{% set futures_venues -%}
    'CMES', 'XCME', 'XCBT', 'XNYM', 'XCEC', 'GLBX', 'CME', 'CBOT', 'COMEX', 'NYMEX',
    'IEPA', 'IFUS', 'ICE', 'ICEUS', 'NYFE', 'XCBF', 'CFE', 'XEUR', 'XEEE', 'US_FUTURES'
{%- endset %}

with tapes as (
    select
        tapes.* exclude (asset_class, is_one_sided),
        lower(coalesce(
            instruments.asset_class, tapes.asset_class,
            case when upper(tapes.venue) in ({{ futures_venues }}) then 'future' end
        )) as asset_class,
        instruments.tick_size,
        tapes.is_one_sided,
        -- Buckets of time group neighbouring rows without sorting them: up to 64, and fewer on a short tape.
        divide(tapes.last_ns - tapes.first_ns, tapes.rows) * least(64, divide(tapes.rows, 200) + 1) + 1 as bucket_ns
    from {{ ref('int_tapes') }} as tapes
    left join {{ ref('int_instruments') }} as instruments on tapes.symbol = instruments.symbol
    where tapes.feed in ('trades', 'quotes')
),

mid_spreads as (
    select tape_id, max(max_spread) as max_mid_spread from {{ ref('int_spike_settings') }}
    group by tape_id
),

lone_sides as (
    select
        tape_id,
        count(*) filter (where bid != 0) as bids,
        count(*) filter (where ask != 0) as asks
    from {{ ref('int_quotes') }}
    where coalesce(bid, 0) = 0 or coalesce(ask, 0) = 0
    group by tape_id
)

select
    tapes.* exclude (is_one_sided),
    coalesce(regexp_matches(tapes.asset_class, 'future|spread|^fut$'), false) as is_signed,
    -- Now and then, a lone side means that the other is empty. As a habit, it means that the other is unchanged.
    coalesce(tapes.is_one_sided or least(lone_sides.bids, lone_sides.asks) > tapes.rows / 4, false) as is_one_sided,
    quotes.tape_id as quote_tape_id,
    quotes.bucket_ns as quote_bucket_ns,
    mid_spreads.max_mid_spread
from tapes
left join mid_spreads on tapes.tape_id = mid_spreads.tape_id
left join lone_sides on tapes.tape_id = lone_sides.tape_id
left join tapes as quotes
    on
        tapes.source = quotes.source and tapes.symbol = quotes.symbol and tapes.session_date = quotes.session_date
        and quotes.feed = 'quotes' and quotes.lane = ''
