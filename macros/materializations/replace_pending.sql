{# An incremental strategy. `delete+insert` would keep the old rows of a partition that now has none. #}
{% macro get_incremental_replace_pending_sql(arguments) %}
    delete from {{ arguments['target_relation'] }}
    where partition_id in (select partition_id from {{ ref('int_pending_partitions') }});

    insert into {{ arguments['target_relation'] }} by name
    select * from {{ arguments['temp_relation'] }}
{% endmacro %}
