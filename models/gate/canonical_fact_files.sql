{% set versions = {
    'daily_bars': 'daily_bar_versions',
    'closes': 'close_versions',
    'corporate_actions': 'corporate_action_versions',
    'instruments': 'instrument_versions',
} %}

-- By year, so that a night's bars rewrite one small file and a correction another.
with shares as (
    {% for feed, fact in fact_feeds().items() %}
        select
            '{{ feed }}' as feed,
            '{{ versions[feed] }}' as versions_table,
            '{{ fact.date }}' as date_column,
            source,
            {{ 'year(' ~ fact.date ~ ')' if fact.date else 'null' }} as year,
            dataset_id,
            hash(dataset_id, sum(hash(version_id, valid_from, source_row, has_error))) as file_hash
        from {{ ref(versions[feed]) }}
        where valid_to is null and is_promoted
        group by source, year, dataset_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select concat(feed, '/source=', url_encode(source), '/year=', coalesce(year::varchar, 'all')) as folder, *
from shares
