{# Whether this build leaves the work on stored ticks to Spark's tasks. #}
{% macro is_on_spark() %}
    {{ return(in_home() and env_var('TAPECHECK_ENGINE', 'duckdb') == 'spark') }}
{% endmacro %}

{# Calls a function of tapecheck.spark, through the plugin. #}
{% macro on_spark(work) %}
    {%- set arguments = tojson(kwargs) | replace("'", "''") -%}
    {%- set failure = run_query("select tapecheck_on_spark('" ~ work ~ "', '" ~ arguments ~ "')")[0][0] -%}
    {%- if failure %}{% do exceptions.raise_database_error(failure) %}{% endif -%}
{% endmacro %}

{# Adds the tasks' findings to the rules' tables, which the driver has built on no ticks. #}
{% macro check_ticks_on_spark() %}
    {%- if is_on_spark() %}{% do on_spark('check_ticks') %}{% endif -%}
{% endmacro %}

{#
    A query that groups the rows of one call of stored_rows. On Spark, each task runs it on some of those rows, and
    the columns named in `sums` are added up by all the others.
#}
{% macro summed_by_tasks(query, sums=[]) -%}
    {%- if is_on_spark() -%}
        {%- set table = 'scratch.main.sums_' ~ local_md5(query) -%}
        {%- do on_spark('sum_rows', table=table, query=query, sums=sums) -%}
        select * from {{ table }}
    {%- else -%}
        {{ query }}
    {%- endif -%}
{%- endmacro %}
