with datasets as (
    select * from {{ ref('stg_datasets') }}
    where load_state = 'loaded'
),

settings as (
    select rule, feed, parameters['sessions']::integer as sessions from {{ ref('int_rule_settings') }}
    where kind = 'missing_symbol' and symbol is null
),

watched as (
    select parts.dataset_id
    from {{ ref('stg_parts') }} as parts
    inner join {{ ref('int_source_sessions') }} as sessions using (source, feed, session_date)
    inner join settings using (feed)
    where sessions.is_settled and (session_number > settings.sessions or exists (
            select 1 from {{ source('config', 'expected_symbols') }} as expected
            where
                coalesce(expected.source, parts.source) = parts.source
                and coalesce(expected.feed, parts.feed) = parts.feed
        ))
),

blind as (
    select
        dataset_id,
        unnest(['late_delivery', 'missing_delivery']) as kind,
        if(backfill, 'A backfill has no deadline', 'sources.csv gives no deadline for its session') as reason
    from datasets
    where backfill or dataset_id not in (select due.dataset_id from {{ ref('int_delivered_sessions') }} as due)
    union all
    select dataset_id, 'unknown_symbol' as kind, 'No instruments have been delivered' as reason
    from datasets
    where not exists (select 1 from {{ ref('int_instruments') }})
    union all
    select
        dataset_id,
        'missing_symbol' as kind,
        'Too few earlier sessions and no expected_symbols.csv, or more files may yet come' as reason
    from datasets
    anti join watched using (dataset_id)
    where feed in ('trades', 'quotes')
)

select
    blind.kind,
    null::varchar as rule,
    datasets.source,
    datasets.feed,
    datasets.dataset_id,
    null::varchar as symbol,
    null::date as session_date,
    datasets.rows,
    blind.reason
from blind
inner join datasets using (dataset_id)
