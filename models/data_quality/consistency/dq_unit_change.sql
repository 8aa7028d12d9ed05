with slips as (
    select
        faults.rule,
        faults.series_id,
        faults.session_date,
        pow(10, round(faults.slip / ln(10))) as observed,
        1 as threshold,
        {{ price_named('faults.field', 'bars.') }} as price,
        {{ price_named('faults.field', 'opinions.reference_') }} as reference_price,
        concat(
            faults.field, ' ', {{ price_text('price') }},
            format(' is {:.0f} times too ', greatest(observed, 1 / observed)), if(observed > 1, 'large', 'small'),
            ' for ', if(faults.field = 'close', 'the rest of its series', 'its close'),
            {{ second_opinion('false', 'opinions.reference_source', 'reference_price') }}
        ) as detail
    from {{ ref('int_unit_faults') }} as faults
    inner join {{ ref('int_daily_bars') }} as bars using (series_id, session_date)
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
)

{{ bar_flags('slips') }}
