{#
A view of the stored rows that the model `meta.files` lists, so that long histories and large days are never copied.
Where the files are so short that to open them again for each reader would cost more than a copy, it is a table.
#}
{% materialization view_over_files, adapter='duckdb' %}
    {% set files = config.get('meta')['files'] %}
    {% set is_copied = (are_few_ticks if files == 'input_tick_files' else are_short)(ref(files)) %}
    {% set type = 'table' if is_copied else 'view' %}
    {% set relation = before_replacing(type) %}
    {% do run_main('create or replace ' ~ type ~ ' ' ~ relation ~ ' as (\n' ~ compiled_code ~ '\n)') %}
    {{ return(after_replacing(relation)) }}
{% endmaterialization %}

{# Nightly files of facts hold a row or so of each series. #}
{% macro are_short(files) %}
    {{ return(in_home() and run_query('select avg(rows) < 10 from ' ~ files)[0][0]) }}
{% endmacro %}

{# The rules open a file of ticks a dozen times, which takes as long as to copy this many rows. #}
{% macro are_few_ticks(files) %}
    {% set test = 'coalesce(sum(rows), 0) <= 10000 * count(distinct file_id)' %}
    {{ return(in_home() and run_query('select ' ~ test ~ ' from ' ~ files)[0][0]) }}
{% endmacro %}
