-- Futures and spreads do trade at zero and below it. Volume may be zero.
with subjects as (
    select distinct
        slices.series_id,
        slices.feed,
        slices.symbol,
        coalesce(regexp_matches(instruments.asset_class, 'future|spread|^fut$', 'i'), false) as is_signed
    from {{ ref('int_pending_fact_slices') }} as slices
    left join {{ ref('int_instruments') }} as instruments on slices.symbol = instruments.symbol
),

settings as (
    select * replace (if(is_signed and min_price = 0, -max_price, min_price) as min_price)
    from ({{ rule_settings('bounds', 'subjects', min_price='double', max_price='double', max_size='double') }})
),

{% set origin = 'series_id, source, feed, dataset_id, source_file, source_row, symbol, session_date, event_ns' %}
prices as (
    select {{ origin }}, open, high, low, close, volume from {{ ref('int_daily_rows') }}
    union all
    select {{ origin }}, close as open, close as high, close as low, close, null as volume from {{ ref('int_closes') }}
),

-- NaN sorts above every number, so the upper limits catch it.
judged as (
    select
        prices.*,
        settings.rule,
        case
            {% for price in ('close', 'open', 'high', 'low') -%}
                when not coalesce({{ price }} > min_price and {{ price }} <= max_price, false)
                    then {
                            'name': '{{ price }}',
                            'value': {{ price }},
                            'limit': if({{ price }} > max_price, max_price, min_price)
                        }
            {% endfor -%}
            when volume not between 0 and max_size
                then { 'name': 'volume', 'value': volume, 'limit': if(volume > 0, max_size, 0) }
        end as fault
    from prices
    inner join settings on prices.series_id = settings.series_id
    where prices.symbol is null or prices.session_date is null or fault is not null
),

actions as (
    select actions.*, actions.ex_date as session_date, epoch_ns(actions.ex_date) as event_ns, settings.rule
    from ({{ sliced_facts('corporate_actions', ref('int_pending_fact_slices')) }}) as actions
    inner join settings on actions.series_id = settings.series_id
),

breaches as (
    select
        rule, {{ origin }}, fault.value as observed, fault.limit as threshold,
        case
            when symbol is null then 'symbol is missing'
            when session_date is null then 'date is missing'
            else concat(fault.name, ' is ', coalesce(cast(fault.value as string), 'missing'))
        end as detail
    from judged
    union all
    select
        rule, {{ origin }}, null as observed, null as threshold,
        case
            when symbol is null then 'symbol is missing'
            when ex_date is null then 'ex_date is missing'
            when action = 'split'
                and not coalesce(least(new_shares, old_shares) > 0 and isfinite(new_shares / old_shares), false)
                then 'A split needs new_shares and old_shares above zero'
            when action = 'rename' and new_symbol is null then 'A rename needs a new_symbol'
        end as detail
    from actions
    where detail is not null
)

{{ row_flags('breaches') }}
