{# Commits the build, if it was a whole one. A failed data test stops it too, as under --warn-error. #}
{% macro publish(results) %}
    {% if execute and flags.WHICH == 'build' %}
        {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
        {% set missing = graph.nodes.values()
            | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot'])
            | rejectattr('unique_id', 'in', succeeded) | list %}
        {% set failed = results | selectattr('status', 'in', ['error', 'fail']) | list %}
        {% if missing or failed %}
            {{ log('Nothing was published: only a whole, successful build is. The last published tables stand.', info=true) }}
        {% else %}
            {% do run_query('use memory; checkpoint tapecheck; detach tapecheck') %}
            {{ log(run_query('select tapecheck_publish()')[0][0], info=true) }}
        {% endif %}
    {% endif %}
{% endmacro %}
