{# The ticks of a feed that this build checks, with their tape. It opens no other file.
   The tag marks where the models that can run on Spark begin. #}
{% macro pending_ticks(feed, columns) -%}
    {{ config(tags=['pending_ticks']) }}
    -- The pending part of {{ ref('stg_' ~ feed) }}
    select
        slices.tape_id,
        slices.source,
        '{{ feed }}' as feed,
        ticks.dataset_id,
        ticks.source_file,
        ticks.source_row,
        ticks.symbol,
        ticks.session_date,
        slices.row_order_base + ticks.source_row as row_order,
        epoch_ns(ticks.event_at) as event_ns,
        epoch_ns(ticks.received_at) as received_ns,
        {% for column in columns %}ticks.{{ column }}{{ ', ' if not loop.last }}{% endfor %}
    from {{ stored_rows(feed, ref('int_pending_slices')) }} as ticks
    inner join {{ ref('int_pending_slices') }} as slices
        on ticks.part_id = slices.part_id and ticks.symbol is not distinct from slices.symbol
{%- endmacro %}
