{# The stock strategies and `append_new_columns`, with no backups either: see replace_in_place.sql. #}
{% materialization incremental, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set is_first = not is_incremental() %}
    {% set relation = before_replacing('table') %}
    {% set new_rows = relation if is_first else api.Relation.create('scratch', 'main', this.name ~ '__new_rows') %}
    {% if model['language'] == 'python' %}
        {% call statement('main', language='python') %}{{ replace_python_table(new_rows) }}{% endcall %}
    {% else %}
        {% do run_main('create or replace table ' ~ new_rows ~ ' as (\n' ~ compiled_code ~ '\n)') %}
    {% endif %}
    {% if not is_first %}{% do adapter.execute(merge_new_rows(relation, new_rows)) %}{% endif %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{% macro merge_new_rows(relation, new_rows) %}
    {% set stored, columns = column_types(relation), [] %}
    {% for name, type in column_types(new_rows).items() %}
        {% do columns.append({'name': name}) %}
        {% if name not in stored %}alter table {{ relation }} add column {{ adapter.quote(name) }} {{ type }};{% endif %}
    {% endfor %}
    {{ adapter.get_incremental_strategy_macro(context, config.get('incremental_strategy'))({
        'target_relation': relation,
        'temp_relation': new_rows,
        'unique_key': config.get('unique_key'),
        'dest_columns': columns,
        'incremental_predicates': none,
    }) }};
    drop table {{ new_rows }}
{% endmacro %}
