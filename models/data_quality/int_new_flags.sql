{{ config(materialized='view') }}

{% set models = [
    'dq_bounds',
    'dq_busted',
    'dq_cross_source',
    'dq_crossed',
    'dq_restatement',
    'dq_sequence',
    'dq_spike',
    'dq_stale',
] %}

{% for name in models %}
    select * from {{ ref(name) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
