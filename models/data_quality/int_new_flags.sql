{{ config(materialized='view') }}

{% set models = [
    'dq_bad_bar',
    'dq_bounds',
    'dq_busted',
    'dq_close_mismatch',
    'dq_cross_source',
    'dq_crossed',
    'dq_currency',
    'dq_dividend_mismatch',
    'dq_drift',
    'dq_duplicate',
    'dq_erroneous_run',
    'dq_formula',
    'dq_in_halt',
    'dq_late_delivery',
    'dq_latency',
    'dq_missing_dates',
    'dq_missing_delivery',
    'dq_missing_symbol',
    'dq_off_quote',
    'dq_ohlc',
    'dq_out_of_order',
    'dq_outside_session',
    'dq_restatement',
    'dq_return_spike',
    'dq_sequence',
    'dq_spike',
    'dq_split_mismatch',
    'dq_stale',
    'dq_stale_bar',
    'dq_unit_change',
    'dq_unknown_symbol',
    'dq_unreadable_row',
    'dq_wide_spread',
    'dq_zscore',
] %}

{% for name in models %}
    select * from {{ ref(name) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
