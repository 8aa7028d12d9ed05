-- The quote in force at a trade lies in the trade's bucket or in the last one before it. A trade that is near
-- every quote of those two needs no as-of join.
with settings as (
    {{ rule_settings(
        'off_quote', ref('int_price_tapes'), min_distance='double', slack_seconds='double', max_age_seconds='double'
    ) }}
),

traded as (
    select
        trades.tape_id, divide(trades.event_ns, tapes.quote_bucket_ns) as bucket, min(price) as low, max(price) as high
    from {{ ref('int_market_trades') }} as trades
    inner join {{ ref('int_price_tapes') }} as tapes on trades.tape_id = tapes.tape_id
    where tapes.quote_tape_id is not null
    group by all
),

quoted as (
    select
        tape_id,
        bucket,
        max(max(max_bid)) over last_two as max_bid,
        min(min(min_ask)) over last_two as min_ask
    from {{ ref('int_quote_buckets') }}
    group by tape_id, bucket
    window last_two as (partition by tape_id order by bucket rows 1 preceding)
)

select
    settings.rule,
    settings.tape_id,
    settings.quote_tape_id,
    traded.bucket,
    settings.min_distance,
    cast(round(least(settings.slack_seconds, 86400) * 1e9) as bigint) as slack_ns,
    cast(round(least(settings.max_age_seconds, 86400) * 1e9) as bigint) as max_age_ns
from traded
inner join settings on traded.tape_id = settings.tape_id
{{ as_of_join('quoted', 'settings.quote_tape_id = quoted.tape_id', 'traded.bucket >= quoted.bucket') }}
where
    traded.high - quoted.min_ask > settings.min_distance * abs(traded.high)
    or quoted.max_bid - traded.low > settings.min_distance * abs(traded.low)
