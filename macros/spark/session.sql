{# Where the store is, and which tables pass between the engines. See scripts/tapecheck/spark/handover.py. #}
{% macro spark_handover() %}
    {% set handover = env_var('TAPECHECK_SPARK_HANDOVER', '') %}
    {% if not handover %}
        {{ exceptions.raise_compiler_error('The spark target is one stage of `tapecheck build --engine spark`. Run that.') }}
    {% endif %}
    {{ return(fromjson(handover)) }}
{% endmacro %}

{% macro parquet_at(path) -%}
    using parquet location '{{ path | replace("'", "\\'") }}'
{%- endmacro %}

{% macro in_handover(name) -%}
    {{ parquet_at(spark_handover().tables ~ '/' ~ name) }}
{%- endmacro %}

{# The session's catalog is in memory and starts empty. #}
{% macro prepare_spark() %}
    {% if execute and target.type == 'spark' %}
        {% for schema in spark_handover().inputs | map('first') | unique | reject('eq', target.schema) %}
            {% do run_query('create schema ' ~ schema) %}
        {% endfor %}
        {% for schema, name in spark_handover().inputs %}
            {% do run_query('create table ' ~ schema ~ '.' ~ name ~ ' ' ~ in_handover(name)) %}
        {% endfor %}
        {% do create_spark_functions() %}
    {% endif %}
{% endmacro %}
