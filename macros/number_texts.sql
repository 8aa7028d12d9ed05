{# A double in a flag's detail, with as many digits as tell it from its neighbours. #}
{% macro number_text(value) -%}
    {{ return(adapter.dispatch('number_text', 'tapecheck')(value)) }}
{%- endmacro %}

{% macro default__number_text(value) -%}
    cast({{ value }} as string)
{%- endmacro %}

{# printf, with %g as in C: no trailing zeros. Each further argument is an expression. #}
{% macro printf(template) -%}
    {{ return(adapter.dispatch('printf', 'tapecheck')(template, varargs)) }}
{%- endmacro %}

{% macro default__printf(template, values) -%}
    printf('{{ template }}', {{ values | join(', ') }})
{%- endmacro %}

{# The bigint that a text spells, also as 12.0, or else null. #}
{% macro whole_number(text) -%}
    {{ return(adapter.dispatch('whole_number', 'tapecheck')(text)) }}
{%- endmacro %}

{% macro default__whole_number(text) -%}
    try_cast({{ text }} as bigint)
{%- endmacro %}
