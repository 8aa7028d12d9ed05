{# Each row of `checks`, which has dataset_id and scope, once per slice of the dataset, with its partition. #}
{% macro dataset_partitions(checks) -%}
    select checks.*, placed.source, placed.symbol, placed.session_date, {{ partition_of('checks.scope', 'placed') }} as partition_id
    from {{ checks }} as checks
    inner join (
        select datasets.dataset_id, datasets.source, slices.symbol, slices.session_date
        from {{ ref('stg_datasets') }} as datasets
        left join {{ ref('stg_slices') }} as slices on datasets.dataset_id = slices.dataset_id
    ) as placed on checks.dataset_id = placed.dataset_id
{%- endmacro %}
