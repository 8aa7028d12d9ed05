{# With inputs emptied or sampled, every rule would pass on data that it never saw. #}
{% macro refuse_partial_data() %}
    {% if execute and (invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) %}
        {{ exceptions.raise_compiler_error(
            'Tapecheck does not run with --empty or --sample: unchecked data would pass. Nothing was changed.'
        ) }}
    {% endif %}
{% endmacro %}
