{#
    The last select of every rule model, which gives them all the same columns. `breaches` names a CTE with
    rule, source, feed, dataset_id, symbol, session_date, event_ns, observed, threshold and detail.

    severity_cap: an expression that lowers the rule's severity for a mild case, else null.
    subject: an expression that tells apart flags that share a row or a start, such as two channels' gaps.
#}

{# Flags on single rows: `breaches` also has source_file and source_row. #}
{% macro row_flags(breaches, severity_cap='null', subject='null') -%}
    {{ select_flags(breaches, 'null', 'source_file', 'source_row', severity_cap, subject) }}
{%- endmacro %}

{# Flags on a stretch of time, which taint no row: `breaches` also has end_ns. #}
{% macro stretch_flags(breaches, severity_cap='null', subject='null') -%}
    {{ select_flags(breaches, 'end_ns', 'null', 'null', severity_cap, subject) }}
{%- endmacro %}

{% macro select_flags(breaches, end_ns, source_file, source_row, severity_cap, subject) -%}
    select
        rule,
        source,
        feed,
        cast(dataset_id as string) as dataset_id,
        cast(symbol as string) as symbol,
        cast(session_date as date) as session_date,
        cast(event_ns as bigint) as event_ns,
        cast({{ end_ns }} as bigint) as end_ns,
        cast({{ source_file }} as string) as source_file,
        cast({{ source_row }} as bigint) as source_row,
        cast(observed as double) as observed,
        cast(threshold as double) as threshold,
        detail,
        cast({{ severity_cap }} as string) as severity_cap,
        cast({{ subject }} as string) as subject
    from {{ breaches }}
{%- endmacro %}
