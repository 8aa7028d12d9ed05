{#
    The stored Parquet of a feed, for a from clause. `parts` is a relation with the columns feed and path,
    and `only` a condition on it.
    Files are named one by one: a glob would open them all, and show readers the files of a failed build.
#}
{% macro stored_rows(feed, parts, only='true') -%}
    {{ return(adapter.dispatch('stored_rows', 'tapecheck')(feed, parts, only)) }}
{%- endmacro %}

{% macro default__stored_rows(feed, parts, only) -%}
    read_parquet([{{ stored_paths([feed], parts, only) }}], hive_partitioning = false)
{%- endmacro %}

{% macro stored_paths(feeds, parts, only='true') -%}
    {%- set build = source('runtime', 'build') -%}
    {%- set paths = "''" -%}
    {%- if execute -%}
        {#- Before the first build, as in `dbt compile`, there are no parts to list. -#}
        {%- set is_built = flags.WHICH in ('build', 'run') or load_relation(parts) -%}
        {%- set query -%}
            select string_agg('''' || replace(store_glob || '/' || path, '''', '''''') || '''', ', ' order by path)
            from {{ build }}, (
                select 'empty/{{ feeds[0] }}.parquet' as path
                {% if is_built %}union select path from {{ parts }} where feed in {{ feeds }} and {{ only }}{% endif %}
            )
        {%- endset -%}
        {%- set paths = run_query(query)[0][0] -%}
    {%- endif -%}
    {{ paths }}
{%- endmacro %}
