{# A list in a sentence: "AAA, BBB, CCC and 297 more". Null for an empty list. #}
{% macro first_few(items, separator=', ', total=none) -%}
    nullif(array_to_string({{ items }}[:3], '{{ separator }}'), '')
    || coalesce(' and ' || nullif(greatest({{ total or 'len(' ~ items ~ ')' }} - 3, 0), 0) || ' more', '')
{%- endmacro %}
