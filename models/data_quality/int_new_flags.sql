{{ config(materialized='view') }}

{% set models = [
    'dq_bounds',
    'dq_busted',
    'dq_cross_source',
    'dq_crossed',
    'dq_erroneous_run',
    'dq_off_quote',
    'dq_wide_spread',
    'dq_restatement',
    'dq_duplicate',
    'dq_in_halt',
    'dq_late_delivery',
    'dq_latency',
    'dq_missing_delivery',
    'dq_missing_symbol',
    'dq_out_of_order',
    'dq_outside_session',
    'dq_sequence',
    'dq_spike',
    'dq_stale',
    'dq_unknown_symbol',
    'dq_unreadable_row',
] %}

{% for name in models %}
    select * from {{ ref(name) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
