{# A view that takes long to plan. It is written again, and its contract checked, only when its SQL changes. #}
{% materialization kept_view, adapter='duckdb' %}
    {% set sql = without_catalog(guarded(compiled_code)) %}
    {% set stamp = local_md5(sql) %}
    {% set kept = run_query("from duckdb_views() where view_name = '" ~ this.name ~ "' and comment = '" ~ stamp ~ "'") %}
    {% if kept | length %}
        {% call noop_statement('main', 'KEPT') %}{{ sql }}{% endcall %}
    {% else %}
        {% set relation = before_replacing('view') %}
        {% call statement('main') -%}
            create or replace view {{ relation }} as ({{ sql }});
            comment on view {{ relation }} is '{{ stamp }}'
        {%- endcall %}
        {% do after_replacing(relation) %}
    {% endif %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}
