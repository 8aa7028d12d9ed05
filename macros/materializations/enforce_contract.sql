{# dbt's own check plans the model's query again, so it runs only to judge and word a difference. #}
{% macro enforce_contract(relation) %}
    {% set promised = {} %}
    {% for name, column in model['columns'].items() %}{% do promised.update({name: column['data_type'] | upper}) %}{% endfor %}
    {% if column_types(relation) != promised %}
        {% do get_assert_columns_equivalent('select * from ' ~ relation) %}
    {% endif %}
{% endmacro %}

{% macro column_types(relation) %}
    {% set query = 'select to_json(map(list(column_name), list(column_type))) from (describe ' ~ relation ~ ')' %}
    {{ return(fromjson(adapter.execute(query, fetch=true)[1][0][0])) }}
{% endmacro %}
