{{ config(schema='main', contract={'enforced': true}) }}

with recursive results as (
    select * from {{ ref('recorded_results') }}
),

summaries as (
    select
        record_id,
        list_sort(list(distinct table_name)) as tables,
        list_sort(list(distinct symbol)) as symbols,
        min(first_date) as first_date,
        max(last_date) as last_date,
        if(sum(changed + added) = 0, 'lost rows', if(sum(changed + removed) = 0, 'gained rows', 'changed')) as change,
        list_sort(list_distinct(flatten(list(causes)))) as causes
    from {{ ref('stale_reads') }}
    group by all
),

edges as (
    select result, unnest(input_results) as input_result, unnest(input_versions) as input_version from results
),

direct as (
    select
        results.result,
        concat(
            {{ first_few('summaries.tables') }}, ' ', summaries.change, ' for ', {{ first_few('summaries.symbols') }},
            if(summaries.first_date = summaries.last_date, ' on ', ' from ' || summaries.first_date || ' to '),
            summaries.last_date,
            ': ', {{ first_few('summaries.causes', separator='; ') }}, '.'
        ) as reason
    from summaries
    inner join results on summaries.record_id = results.record_id
    union all
    select edges.result, 'It read ' || edges.input_result || ', which was since recorded on other data.' as reason
    from edges
    inner join results on edges.input_result = results.result and edges.input_version != results.version
),

reached as (
    select result, result as stale_input, reason from direct
    union
    select edges.result, reached.stale_input, reached.reason
    from reached
    inner join edges on reached.result = edges.input_result
)

select
    result,
    string_agg(
        if(result = stale_input, reason, 'It depends on ' || stale_input || ', which is stale. ' || reason),
        ' ' order by result != stale_input, stale_input, reason
    ) as reason
from reached
group by all
order by result
