with bad_bars as (
    select
        rule,
        series_id,
        session_date,
        severity_cap,
        abs(distance) as observed,
        min_distance as threshold,
        concat(
            field, ' ', {{ price_text('price') }}, ' is ', format('{:.0f}% ', 100 * observed),
            if(distance > 0, 'above', 'below'), ' the days around it, which reach ',
            {{ price_text('if(distance > 0, ceiling, floor)') }},
            {{ second_opinion('is_confirmed', 'reference_source', 'reference_price') }}
        ) as detail
    from {{ ref('int_bad_bars') }}
)

{{ bar_flags('bad_bars', 'severity_cap') }}
