{# Whether two deliveries of a bar give it the same prices, but for a difference too small to be an error. #}
{% macro is_same_bar(one, other) -%}
    (
        {% for price in ('open', 'high', 'low', 'close') -%}
            coalesce(
                {{ one }}.{{ price }} is not distinct from {{ other }}.{{ price }}
                or abs({{ one }}.{{ price }} / {{ other }}.{{ price }} - 1) < 0.005,
                false
            ) and
        {% endfor -%}
        {{ is_in_order(one) }} is not distinct from {{ is_in_order(other) }} and
        ({{ one }}.currency, {{ one }}.exchange, {{ one }}.split_ratio, {{ one }}.adjustment)
        is not distinct from ({{ other }}.currency, {{ other }}.exchange, {{ other }}.split_ratio, {{ other }}.adjustment)
    )
{%- endmacro %}

{% macro is_in_order(bar) -%}
    ({{ bar }}.low <= least({{ bar }}.open, {{ bar }}.close) and {{ bar }}.high >= greatest({{ bar }}.open, {{ bar }}.close))
{%- endmacro %}

{#
    Each delivery of a bar that changed its prices, as the structs `new` and `old`. `rows` is shaped like input_fact_rows,
    and `repeats` is its repeated_blocks. Most bars are sent again unchanged, and a hash spares them the sort.
#}
{% macro repriced_bars(rows, repeats) -%}
    {%- set prices = 'open, high, low, close, currency, exchange, split_ratio, adjustment' -%}
    with changed_dates as (
        select series_id, session_date from {{ near_repeats(rows, repeats) }}
        where symbol is not null and session_date is not null
        group by all
        having min(hash({{ prices }})) != max(hash({{ prices }}))
    ),

    deliveries as (
        select
            series_id, symbol, session_date, precedence, first_date, last_date, download_date, dataset_id,
            struct_pack({{ prices }}, volume, row_order) as new
        from {{ rows }}
        semi join changed_dates using (series_id, session_date)
        qualify row_order = max(row_order) over (partition by series_id, session_date, precedence)
    )

    select *, lag(new) over (partition by series_id, session_date order by precedence) as old
    from deliveries
    qualify old is not null and struct_update(old, volume := 0, row_order := 0) is distinct from struct_update(new, volume := 0, row_order := 0)
{%- endmacro %}
