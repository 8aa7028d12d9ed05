{#
    A build works on a private copy and commits as a whole, so a model needs none of the stock
    materializations' backups and renames. They would be most of a quiet build's time.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = before_replacing('table') %}
    {% if model['language'] == 'python' %}
        {% call statement('main', language='python') %}{{ replace_python_table(relation) }}{% endcall %}
    {% else %}
        {% do run_main('create or replace table ' ~ relation ~ ' as (\n' ~ compiled_code ~ '\n)') %}
    {% endif %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {% set relation = before_replacing('view') %}
    {% set sql = without_catalog(guarded(compiled_code)) if this.database == 'tapecheck' else compiled_code %}
    {% do run_main('create or replace view ' ~ relation ~ ' as (\n' ~ sql ~ '\n)') %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{# dbt's `statement` would write a second copy of the compiled SQL to target/. #}
{% macro run_main(sql) %}
    {% do store_result('main', *adapter.execute(sql)) %}
{% endmacro %}

{% macro replace_python_table(relation) -%}
    {%- do adapter.execute('drop table if exists ' ~ relation) -%}
    {{ py_write_table(temporary=false, relation=relation, compiled_code=compiled_code) }}
{%- endmacro %}

{% macro before_replacing(type) %}
    {% set existing = adapter.get_relation(this.database, this.schema, this.identifier) %}
    {% if existing and existing.type != type %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% if pre_hooks %}{% do run_hooks(pre_hooks) %}{% endif %}
    {{ return(this.incorporate(type=type)) }}
{% endmacro %}

{% macro after_replacing(relation) %}
    {% if config.get('contract').enforced %}{% do enforce_contract(relation) %}{% endif %}
    {% if post_hooks %}{% do run_hooks(post_hooks) %}{% endif %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{# A published view must still work when the file is renamed, or attached under another name. #}
{% macro without_catalog(sql) %}
    {{ return(sql | replace('"tapecheck"."main".', 'main.') | replace('"tapecheck"."internal".', 'internal.')) }}
{% endmacro %}
