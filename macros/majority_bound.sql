{#
    The `extreme` (least or greatest) of a column over a bucket and just enough neighbours to hold `reach` rows
    beyond it. `step` is lag or lead, along the window in_time. Null where three neighbours are not enough.
#}
{% macro majority_bound(extreme, column, step) -%}
    case
        {%- for depth in [1, 2, 3] %}
        when {% for n in range(1, depth + 1) %}{{ ' + ' if n > 1 }}({{ step }}(row_count, {{ n }}) over in_time){% endfor %} >= reach
            then {{ extreme }}({{ column }}{% for n in range(1, depth + 1) %}, {{ step }}({{ column }}, {{ n }}) over in_time{% endfor %})
        {%- endfor %}
    end
{%- endmacro %}
