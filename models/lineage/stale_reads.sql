{{ config(
    schema='main', materialized='incremental', incremental_strategy='append', contract={'enforced': true},
    pre_hook="{{ forget_rechecked_reads() }}"
) }}
-- depends_on: {{ ref('int_reads_to_check') }} {{ ref('recorded_results') }}

-- Of all that happened to a symbol since the record, what is nearest to the changed dates is the cause.
-- A corporate action or a position has no dates of its own, and comes next after a direct hit.
with candidates as (
    select
        reads.*,
        origins.cause,
        case
            when origins.first_date is null then 0.5
            else greatest(origins.first_date - reads.last_date, reads.first_date - origins.last_date, 0)
        end as distance
    from {{ ref('int_changed_reads') }} as reads
    inner join {{ ref('lineage_tables') }} as tables on reads.table_name = tables.table_name
    left join {{ ref('int_changed_origins') }} as origins
        on
            reads.record_id = origins.record_id and reads.symbol = origins.symbol
            and origins.cause is not null
            and list_contains(tables.feeds, origins.feed)
            and (origins.first_date is null or reads.source = origins.source or reads.table_name = 'pnl')
            and (origins.was_never_used is not true or tables.input_tables = [])
    qualify distance = min(distance) over (partition by reads.record_id, reads.table_name, reads.source, reads.symbol)
)

select
    * exclude (cause, distance),
    list_sort(list(distinct coalesce(cause, 'a held delivery, a setting or the version of Tapecheck changed')))
        as causes
from candidates
group by all
