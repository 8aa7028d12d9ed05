{# What to do about a flag of each kind, from the `action` in its YAML: a select of kind and action. #}
{% macro kind_actions() -%}
    select cast(null as string) as kind, cast(null as string) as action
    {%- if execute %}
        {%- for node in graph.nodes.values() if node.name.startswith('dq_') and node.config.meta.get('action') %}
    union all select '{{ node.name[3:] }}', '{{ node.config.meta.action | trim | replace("'", "''") }}'
        {%- endfor %}
    {%- endif %}
{%- endmacro %}
