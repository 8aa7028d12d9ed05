{# `column in (...)`, with that column's values in `relation` written out. DuckDB takes literals inside a view's windows. #}
{% macro is_among(column, relation) -%}
    {%- if execute and (flags.WHICH in ('build', 'run') or load_relation(relation)) -%}
        {%- set query -%}
            select string_agg(distinct '''' || replace({{ column }}, '''', '''''') || '''', ', ') from {{ relation }}
        {%- endset -%}
        {%- set values = run_query(query)[0][0] -%}
    {%- endif -%}
    {{ column ~ ' in (' ~ values ~ ')' if values else 'false' }}
{%- endmacro %}
