{#
    One row per enabled rule of a kind and per row of `subjects`, which needs the columns feed and symbol.
    It has the subject's columns, `rule`, and the settings asked for: rule_settings('spike', k='double').
#}
{% macro rule_settings(kind, subjects=none) -%}
    select
        subjects.*,
        {% for name, type in kwargs.items() -%}
        cast(coalesce(overrides.parameters, defaults.parameters)['{{ name }}'] as {{ type }}) as {{ adapter.quote(name) }},
        {% endfor -%}
        defaults.rule
    from {{ subjects or ref('int_tapes') }} as subjects
    inner join {{ ref('int_rule_settings') }} as defaults
        on subjects.feed = defaults.feed and defaults.kind = '{{ kind }}' and defaults.symbol is null
    left join {{ ref('int_rule_settings') }} as overrides
        on defaults.rule = overrides.rule and defaults.feed = overrides.feed and subjects.symbol = overrides.symbol
{%- endmacro %}
