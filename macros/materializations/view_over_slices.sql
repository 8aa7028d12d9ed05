{#
    A view of the stored facts that the model `meta.slices` lists, so that long histories are never copied.
    Where the slices are short it is a table.
#}
{% materialization view_over_slices, adapter='duckdb' %}
    {% set type = 'table' if are_short(ref(config.get('meta')['slices'])) else 'view' %}
    {% set relation = before_replacing(type) %}
    {% do run_main('create or replace ' ~ type ~ ' ' ~ relation ~ ' as (\n' ~ compiled_code ~ '\n)') %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{# Nightly files hold a row or so of each series. To open and join them all again costs more than a copy does. #}
{% macro are_short(slices) %}
    {% set is_built = execute and (flags.WHICH in ('build', 'run') or load_relation(slices)) %}
    {{ return(is_built and run_query('select avg(rows) < 10 from ' ~ slices)[0][0]) }}
{% endmacro %}
