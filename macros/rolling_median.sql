{# The median of `value` over the `size` rows 'behind' or 'ahead' of each row, itself left out; null where
   they hold fewer than five values. `size` may be a column.
   Engines differ in whether a median takes a frame, and a frame a column. #}
{% macro rolling_median(value, side, size, partition_by, order_by) -%}
    {{ return(adapter.dispatch('rolling_median', 'tapecheck')(value, side, size, partition_by, order_by)) }}
{%- endmacro %}

{% macro default__rolling_median(value, side, size, partition_by, order_by) -%}
    {%- set bounds = {'behind': size ~ ' preceding and 1 preceding', 'ahead': '1 following and ' ~ size ~ ' following'} -%}
    {%- set frame -%}
        (partition by {{ partition_by }} order by {{ order_by }} rows between {{ bounds[side] }})
    {%- endset -%}
    case when count({{ value }}) over {{ frame }} >= 5 then median({{ value }}) over {{ frame }} end
{%- endmacro %}
