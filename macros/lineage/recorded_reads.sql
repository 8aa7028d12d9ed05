{# Whether a row with a source and a date falls in what the row of `results` says that it read. #}
{% macro is_in_recorded_range(rows, results) -%}
    coalesce({{ results }}.sources = [] or list_contains({{ results }}.sources, {{ rows }}.source), true)
    and coalesce({{ rows }}.date >= {{ results }}.first_date, true)
    and coalesce({{ rows }}.date <= {{ results }}.last_date, true)
{%- endmacro %}

{% macro forget_rechecked_reads() %}
    {% if is_incremental() %}
        delete from {{ this }}
        where
            (record_id, symbol) in (select (record_id, symbol) from {{ ref('int_reads_to_check') }})
            or record_id not in (select record_id from {{ ref('recorded_results') }})
    {% endif %}
{% endmacro %}
