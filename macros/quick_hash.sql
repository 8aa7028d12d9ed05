{# 64 bits for some expressions. They differ between engines and versions, so only a screen can use them. #}
{% macro quick_hash() -%}
    {{ return(adapter.dispatch('quick_hash', 'tapecheck')(varargs)) }}
{%- endmacro %}

{% macro default__quick_hash(values) -%}
    hash({{ values | join(', ') }})
{%- endmacro %}
