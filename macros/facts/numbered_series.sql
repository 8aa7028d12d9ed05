{# The slices of int_fact_slices in some partitions, but for voided ones, with a number for each series. #}
{% macro numbered_series(partitions) -%}
    select series.series_id, slices.*
    from {{ ref('int_fact_slices') }} as slices
    inner join (
        select partition_id, feed, row_number() over (order by feed, source, symbol)::integer as series_id
        from {{ ref('int_fact_slices') }}
        semi join {{ partitions }} using (partition_id)
        where voided_by is null
        group by partition_id, feed, source, symbol
    ) as series on slices.partition_id = series.partition_id and slices.feed = series.feed
    where slices.voided_by is null
{%- endmacro %}
