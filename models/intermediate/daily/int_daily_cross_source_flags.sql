-- Vendors agree closely on the close, less on the other prices, and count volume in different ways.
with settings as (
    {{ rule_settings(
        'cross_source', ref('int_series'),
        max_daily_close_difference='double', max_daily_price_difference='double', max_daily_volume_difference='double'
    ) }}
),

differences as (
    select
        settings.rule,
        bars.series_id,
        bars.session_date,
        bars.reference_source,
        unnest([
            {% for field in ('close', 'open', 'high', 'low', 'volume') -%}
                {
                    'field': '{{ field }}', 'own': bars.{{ field }}, 'other': bars.reference_{{ field }},
                    'threshold': max_daily_{{ field if field in ('close', 'volume') else 'price' }}_difference
                }{{ ',' if not loop.last }}
            {% endfor -%}
        ], recursive := true)
    from {{ ref('int_compared_bars') }} as bars
    inner join settings on bars.series_id = settings.series_id
    -- Their own flags show the reference's price.
    anti join {{ ref('int_wrong_basis_bars') }} as wrong
        on bars.series_id = wrong.series_id and bars.session_date = wrong.session_date
),

disagreements as (
    select
        *,
        abs(own / other - 1) as observed,
        concat(
            field, ' ', {{ price_text('own') }}, ', against ', {{ price_text('other') }}, ' at ', reference_source
        ) as detail
    from differences
    where other > 0 and observed > threshold + 1e-9 and isfinite(observed)
    qualify
        row_number() over (
            partition by rule, series_id, session_date, reference_source
            order by field = 'volume', observed desc, field asc
        ) = 1
)

{{ bar_flags('disagreements', subject='reference_source') }}
