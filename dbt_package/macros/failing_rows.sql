{# A rule's model and everything that it stands on, as one query over the user's model. #}
{% macro failing_rows(rule_name, model, feed, required_columns, arguments, with_errors_of=[]) %}
    {%- set rule = tapecheck.tested_rules()[rule_name] -%}
    {%- set min_severity = arguments.get('min_severity', rule.severity) -%}
    {{ config(severity='error' if min_severity == 'error' else 'warn') }}
    {%- if execute -%}
        {%- set check = tapecheck.read_arguments(rule_name, model, feed, required_columns, arguments) -%}
        {%- set severities = ['error', 'warning', 'info'] -%}
        {%- set query -%}
            {% for name in [rule_name] + with_errors_of -%}
            {%- set each = tapecheck.tested_rules()[name] -%}
            select
                flags.rule,
                flags.symbol,
                flags.session_date,
                make_timestamp_ns(flags.event_ns) as event_at,
                make_timestamp_ns(flags.end_ns) as end_at,
                given.row_id,
                case
                    when 'info' in ('{{ each.severity }}', flags.severity_cap) then 'info'
                    when 'warning' in ('{{ each.severity }}', flags.severity_cap) then 'warning'
                    else 'error'
                end as severity,
                flags.observed,
                flags.threshold,
                flags.detail
            from {{ tapecheck.cte('dq_' ~ each.kind) }} as flags
            left join {{ tapecheck.cte('given_rows') }} as given on flags.source_row = given.source_row
            where severity in {{ severities[:severities.index(min_severity) + 1] if loop.first else ['error'] }}
            union all by name
            {% endfor -%}
            select
                '{{ rule_name }}' as rule, symbol, row_id, 'error' as severity,
                'not checked: the row has no ' || lacks as detail
            from {{ tapecheck.cte('given_rows') }}
            where lacks is not null
        {%- endset -%}
        {%- set selects = {} -%}
        {%- set views = tapecheck.views() -%}
        {%- do tapecheck.collect_selects(query, check, selects) -%}
        with {% for name, sql in selects.items() -%}
        {%- set is_view = name in views or name.removeprefix('stg_') in check.stored_columns %}
        {{ tapecheck.cte(name) }} as {{ 'not' if is_view }} materialized (
            {{ sql }}
        ){{ ',' if not loop.last }}
        {%- endfor %}
        {{ query }}
    {%- endif -%}
{% endmacro %}

{# What ref() is to the models. #}
{% macro cte(name) %}
    {{ return('tapecheck__' ~ name) }}
{% endmacro %}

{# Adds the relations that `sql` names to `selects`, each after those that it reads. #}
{% macro collect_selects(sql, check, selects) %}
    {% for name in modules.re.findall('tapecheck__(\\w+)', sql) if name not in selects %}
        {% if name.removeprefix('stg_') in check.stored_columns %}
            {% set select = tapecheck.select_stored_rows(name.removeprefix('stg_'), check) %}
        {% else %}
            {% set select = tapecheck['relation__' ~ name](check) %}
        {% endif %}
        {# These hold the user's own text, and read no other. #}
        {% if name not in ('given_rows', 'config_rule_parameters') %}
            {% do tapecheck.collect_selects(select, check, selects) %}
        {% endif %}
        {% do selects.update({name: select}) %}
    {% endfor %}
{% endmacro %}
