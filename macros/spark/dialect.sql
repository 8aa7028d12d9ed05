{# Spark's side of each dispatched macro. The default beside the macro says what it means. #}

{% macro spark__as_of_join(relation, keys, nearest) -%}
    asof join {{ relation }} match_condition ({{ nearest }}) on {{ keys }}
{%- endmacro %}

{% macro spark__last_known(value) -%}
    last_value({{ value }}) ignore nulls
{%- endmacro %}

{% macro spark__quick_hash(values) -%}
    xxhash64({{ values | join(', ') }})
{%- endmacro %}

{% macro spark__half_window(reach, side) -%}
    {{ default__half_window(widest_window() // 2 + 1, side) }}
{%- endmacro %}

{# Each row takes its own share of the widest frame. The struct keeps the places of nulls. #}
{% macro spark__rolling_median(value, side, size, partition_by, order_by) -%}
    {%- set widest = widest_window() -%}
    median_of_first(
        {{ 'reverse' if side == 'behind' }}((collect_list(struct({{ value }} as value)) over (
            partition by {{ partition_by }} order by {{ order_by }}
            rows between {{ widest ~ ' preceding and 1 preceding' if side == 'behind' else '1 following and ' ~ widest ~ ' following' }}
        )).value),
        {{ size }}
    )
{%- endmacro %}

{# The size of a Spark frame must be a literal. #}
{% macro widest_window() %}
    {% set query = 'select greatest(max(window_rows), 1) from ' ~ ref('int_spike_settings') %}
    {{ return(run_query(query)[0][0] | int if execute else 1) }}
{% endmacro %}

{% macro spark__number_text(value) -%}
    shortest_digits({{ value }})
{%- endmacro %}

{% macro spark__printf(template, values) -%}
    format_string('{{ modules.re.sub('%[.][0-9]+g', '%s', template) }}'
    {%- for digits in modules.re.findall('%(?:[.]([0-9]+)g|[^%])', template) -%}
        , {{ 'significant_digits(' ~ values[loop.index0] ~ ', ' ~ digits ~ ')' if digits else values[loop.index0] }}
    {%- endfor %})
{%- endmacro %}

{% macro spark__whole_number(text) -%}
    try_cast(try_cast({{ text }} as decimal(20, 0)) as bigint)
{%- endmacro %}

{# As a table, the files are listed once, and not again by each model that reads a view of them. #}
{% macro spark__stored_rows(feed, parts, only) -%}
    {%- if execute -%}
        {%- set query = 'select distinct path from ' ~ parts ~ " where feed = '" ~ feed ~ "' and " ~ only -%}
        {%- set paths = ['empty/' ~ feed ~ '.parquet'] + run_query(query).columns[0].values() | sort -%}
        {%- set table = this ~ '_' ~ local_md5(query) -%}
        {%- set files = spark_handover().store ~ '/{' ~ paths | join(',') ~ '}' -%}
        {%- do run_query('create table if not exists ' ~ table ~ ' ' ~ parquet_at(files)) -%}
        {{ table }}
    {%- endif -%}
{%- endmacro %}
