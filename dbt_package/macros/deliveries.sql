{# What the loader and a home would supply. Each table is one delivery, and all of it is pending. #}

{% macro relation__stg_datasets(check) %}
    {%- set contiguous = 'trade_id' if 'trade_id' in check.columns else 'seq' -%}
    select
        blank.* replace (
            feeds.feed as dataset_id,
            feeds.feed as feed,
            'model' as source,
            'model' as venue,
            'primary' as role,
            'loaded' as load_state,
            '{{ contiguous }}' as contiguous,
            {% for name in ['book', 'adjustment', 'condition_set', 'asset_class'] -%}
            {{ tapecheck.text_literal(check.options.get(name)) }} as {{ name }},
            {% endfor -%}
            0::bigint as delivered_ns
        ),
        feeds.delivery_order
    from unnest({{ [check.feed] + check.tables | list }}) with ordinality as feeds (feed, delivery_order)
    cross join {{ tapecheck.cte('blank_delivery') }} as blank
{% endmacro %}

{% macro relation__stg_slices(check) %}
    {% for feed in [check.feed] + check.tables | list %}
        {%- set types = check.stored_columns[feed] -%}
        {%- set time = ['event_at', 'date', 'ex_date'] | select('in', types) | first | default('null::date') -%}
        select
            part_id, dataset_id, 'model' as source, '{{ feed }}' as feed, symbol,
            {{ 'session_date' if 'session_date' in types else 'null::date' }} as session_date,
            count(*) as rows,
            epoch_ns(min({{ time }})) as first_ns,
            epoch_ns(max({{ time }})) as last_ns
        from {{ tapecheck.cte('stg_' ~ feed) }}
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro relation__stg_parts(check) %}
    select
        part_id, dataset_id, source, feed, session_date, sum(rows)::bigint as rows,
        null::varchar as path, null::varchar as source_file, 1 as file_number
    from {{ tapecheck.cte('stg_slices') }}
    group by all
{% endmacro %}

{% macro relation__int_supersessions(check) %}
    select '' as newer_id, '' as older_id, 0::bigint as delivered_ns, 0::bigint as delivery_order, false as is_whole
    where false
{% endmacro %}

{% macro relation__int_pending_partitions(check) %}
    select 'session' as scope, source, session_date, null as partition_id from {{ tapecheck.cte('stg_parts') }}
    where session_date is not null
    union
    select 'series', source, null, partition_id from {{ tapecheck.cte('int_fact_slices') }}
{% endmacro %}

{# With no calendar, a session lasts from the day's first row to its last, so a half day is no outage. #}
{% macro relation__calendar_sessions(check) %}
    {%- set zone = tapecheck.text_literal(check.options.get('timezone', 'UTC')) -%}
    select
        'model' as venue,
        {{ zone }} as timezone,
        session_date,
        min(first_ns) as open_ns,
        max(last_ns) + 1 as close_ns,
        {% for name, edge, default in [('opens', 'open', 'open_ns'), ('closes', 'close', 'close_ns')] -%}
        greatest(open_ns, least(close_ns, coalesce(
            epoch_ns(timezone({{ zone }}, session_date + {{ tapecheck.text_literal(check.options.get(name)) }}::time)),
            {{ default }}
        ))) as regular_{{ edge }}_ns,
        {% endfor -%}
        null::bigint as break_start_ns,
        null::bigint as break_end_ns
    from {{ tapecheck.cte('stg_slices') }}
    where session_date is not null
    group by session_date
{% endmacro %}

{% macro relation__config_rule_parameters(check) %}
    select '{{ check.rule }}' as rule, * from (
        values (null::varchar, null::varchar, null::varchar),
        {% for setting in check.settings -%}
        ({% for cell in setting %}{{ tapecheck.text_literal(cell) }}, {% endfor %}),
        {% endfor %}
    ) as settings (symbol, name, value)
    where name is not null
{% endmacro %}
