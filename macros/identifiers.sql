{# An id that stays the same across builds and DuckDB versions, which hash() does not. #}
{% macro stable_id(expressions) -%}
    left(md5(json_array({{ expressions | join(', ') }})), 16)
{%- endmacro %}

{# The partition that a row belongs to. `rows` has source, dataset_id, symbol and session_date. #}
{% macro partition_of(scope, rows) -%}
    {%- set partition_key -%}
        case {{ scope }}
            when 'session' then cast({{ rows }}.session_date as varchar)
            when 'series' then {{ rows }}.symbol
            when 'dataset' then {{ rows }}.dataset_id
            when 'history' then {{ rows }}.dataset_id
            when 'metrics' then {{ rows }}.dataset_id
        end
    {%- endset -%}
    {{ stable_id([scope, rows ~ '.source', partition_key]) }}
{%- endmacro %}
