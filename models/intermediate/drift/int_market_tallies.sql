{% set feeds = ['events', 'trades', 'quotes', 'busts', 'halts', 'daily_bars', 'closes', 'corporate_actions'] %}
{% set enumerations = {
    'trades': ['exchange', 'side'], 'quotes': ['exchange'], 'daily_bars': ['currency', 'exchange'],
} %}

-- Parquet's footers count the empty values, so a fill rate reads no row.
with footers as (
    select
        path_in_schema as field,
        max(stats_min_value) filter (where path_in_schema = 'dataset_id') over (partition by file_name) as dataset_id,
        row_group_num_rows - stats_null_count as filled
    from parquet_metadata([{{ stored_paths(feeds, ref('int_measured_parts')) }}])
)

select dataset_id, field, null::varchar as code, sum(filled) as records
from footers
where field not in ('part_id', 'dataset_id', 'source_file', 'source_row', 'session_date', 'vendor_symbol', 'extra')
group by all
having sum(filled) > 0
{% for feed, fields in enumerations.items() %}
    union all
    select dataset_id, field, code, sum(records) as records
    from (
        select dataset_id, {{ fields | join(', ') }}, count(*) as records
        from {{ stored_rows(feed, ref('int_measured_parts')) }}
        group by all
    ) unpivot (code for field in ({{ fields | join(', ') }}))
    group by all
{% endfor %}
