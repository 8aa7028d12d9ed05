{# The last value of a frame that is not null. Follow it with `over`. #}
{% macro last_known(value) -%}
    {{ return(adapter.dispatch('last_known', 'tapecheck')(value)) }}
{%- endmacro %}

{% macro default__last_known(value) -%}
    last_value({{ value }} ignore nulls)
{%- endmacro %}

{# A frame that covers half of the spike rule's window 'behind' or 'ahead' of each row: the column `reach`.
   An engine may make it wider, so only a screen can use it. #}
{% macro half_window(reach, side) -%}
    {{ return(adapter.dispatch('half_window', 'tapecheck')(reach, side)) }}
{%- endmacro %}

{% macro default__half_window(reach, side) -%}
    rows between {{ reach ~ ' preceding and current row' if side == 'behind' else 'current row and ' ~ reach ~ ' following' }}
{%- endmacro %}
