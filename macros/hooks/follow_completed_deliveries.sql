{# An incomplete delivery has no final bytes, and so no final id. Its history moves to the id that it gets. #}
{% macro follow_completed_deliveries() %}
    {% if is_incremental() %}
        update {{ this }} as history
        set dataset_id = deliveries.successor_id
        from {{ ref('deliveries') }} as deliveries
        where
            history.dataset_id = deliveries.dataset_id
            and deliveries.is_withdrawn
            and deliveries.load_state = 'incomplete'
            and deliveries.successor_id is not null
            and deliveries.successor_id not in (select dataset_id from {{ this }})
    {% endif %}
{% endmacro %}
