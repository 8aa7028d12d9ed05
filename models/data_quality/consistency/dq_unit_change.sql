with slips as (
    select
        faults.rule,
        faults.series_id,
        faults.session_date,
        pow(10, round(faults.slip / ln(10))) as observed,
        1 as threshold,
        concat(
            faults.field, ' ',
            {{ price_text("case faults.field when 'open' then bars.open when 'high' then bars.high when 'low' then bars.low else bars.close end") }},
            ' is ', cast(greatest(observed, 1 / observed) as bigint), ' times too ', if(observed > 1, 'large', 'small'),
            ' for ', if(faults.field = 'close', 'the rest of its series', 'its close'),
            {{ second_opinion('false', 'opinions.reference_source', 'opinions.reference_close') }}
        ) as detail
    from {{ ref('int_unit_faults') }} as faults
    inner join {{ ref('int_daily_bars') }} as bars using (series_id, session_date)
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
)

{{ bar_flags('slips') }}
