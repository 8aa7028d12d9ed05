{% materialization table, adapter='spark' %}
    {{ return(create_on_spark('table')) }}
{% endmaterialization %}

{# DuckDB can read only what is written. #}
{% materialization view, adapter='spark' %}
    {{ return(create_on_spark('table' if this.name in spark_handover().outputs else 'view')) }}
{% endmaterialization %}

{% macro create_on_spark(type) %}
    {% call statement('main') -%}
        create {{ type }} {{ this }} {{ in_handover(this.name) if type == 'table' }} as
        {# Spark's word is `except`. DuckDB takes that too, but sqlfluff does not. #}
        {{ compiled_code | replace('* exclude (', '* except (') }}
    {%- endcall %}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}
