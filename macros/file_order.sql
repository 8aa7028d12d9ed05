{# A window over stored rows in the order of their files. DuckDB reads them in that order, and so need not sort. #}
{% macro file_order() -%}
    {{ return(adapter.dispatch('file_order', 'tapecheck')()) }}
{%- endmacro %}

{% macro default__file_order() -%}
    (partition by part_id order by source_row)
{%- endmacro %}

{% macro duckdb__file_order() -%}
    ()
{%- endmacro %}
