{# Each source's latest word on the official closes in some slices of int_fact_slices. #}
{% macro official_closes(slices) -%}
    select source, dataset_id, source_file, source_row, symbol, date as session_date, close
    from ({{ sliced_facts('closes', slices) }})
    qualify row_order = max(row_order) over (partition by series_id, date) and close > 0 and isfinite(close)
{%- endmacro %}
