{#
    A build works on a private copy and commits as a whole, so a model needs none of the stock
    materializations' backups and renames. They would be most of a quiet build's time.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = before_replacing('table') %}
    {% call statement('main', language=model['language']) -%}
        {%- if model['language'] == 'python' -%}
            {{ py_write_table(temporary=false, relation=relation, compiled_code=compiled_code) }}
        {%- else -%}
            create or replace table {{ relation }} as (
                {{ compiled_code }}
            )
        {%- endif -%}
    {%- endcall %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% set relation = before_replacing('view') %}
    {% call statement('main') -%}
        create or replace view {{ relation }} as (
            {{ without_catalog(compiled_code) if this.database == 'tapecheck' else compiled_code }}
        )
    {%- endcall %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{% macro before_replacing(type) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and (existing.type != type or model['language'] == 'python') %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if pre_hooks %}{% do run_hooks(pre_hooks) %}{% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(model['compiled_code']) %}
    {% endif %}
    {{ return(this.incorporate(type=type)) }}
{% endmacro %}

{% macro after_replacing(relation) %}
    {% if post_hooks %}{% do run_hooks(post_hooks) %}{% endif %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{# A published view must still work when the file is renamed, or attached under another name. #}
{% macro without_catalog(sql) %}
    {{ return(sql | replace('"tapecheck"."main".', 'main.') | replace('"tapecheck"."internal".', 'internal.')) }}
{% endmacro %}
