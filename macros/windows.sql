{# The last value of a frame that is not null. Follow it with `over`. #}
{% macro last_known(value) -%}
    {{ return(adapter.dispatch('last_known', 'tapecheck')(value)) }}
{%- endmacro %}

{% macro default__last_known(value) -%}
    last_value({{ value }} ignore nulls)
{%- endmacro %}

{# The order and frame of a window over each row and all later ones, for an aggregate that ignores their order. #}
{% macro from_here_on(position) -%}
    {{ return(adapter.dispatch('from_here_on', 'tapecheck')(position)) }}
{%- endmacro %}

{% macro default__from_here_on(position) -%}
    order by {{ position }} rows between current row and unbounded following
{%- endmacro %}

{# A frame of `unit` that covers half of the spike rule's window 'behind' or 'ahead' of each row: the column `reach`.
   An engine may make it wider, so only a screen can use it. #}
{% macro half_window(unit, reach, side) -%}
    {{ return(adapter.dispatch('half_window', 'tapecheck')(unit, reach, side)) }}
{%- endmacro %}

{% macro default__half_window(unit, reach, side) -%}
    {{ unit }} between {{ reach ~ ' preceding and current row' if side == 'behind' else 'current row and ' ~ reach ~ ' following' }}
{%- endmacro %}
