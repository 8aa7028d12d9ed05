{# Joins each row to the one row of `relation` that has the same `keys` and comes closest to meeting `nearest`,
   an inequality. Rows with none are dropped. Engines spell this differently. #}
{% macro as_of_join(relation, keys, nearest) -%}
    {{ return(adapter.dispatch('as_of_join', 'tapecheck')(relation, keys, nearest)) }}
{%- endmacro %}

{% macro default__as_of_join(relation, keys, nearest) -%}
    asof join {{ relation }} on {{ keys }} and {{ nearest }}
{%- endmacro %}
