{{ config(database='tapecheck', contract={'enforced': true}) }}

select
    flag_id,
    dataset_id,
    source,
    feed,
    symbol,
    session_date,
    make_timestamp_ns(event_ns) as event_at,
    make_timestamp_ns(end_ns) as end_at,
    source_file,
    source_row,
    rule,
    kind,
    family,
    severity,
    priority,
    owner,
    observed,
    threshold,
    detail,
    1::bigint as breach_count,
    status,
    incident_id
from {{ ref('current_flags') }}
inner join {{ ref('flag_incidents') }} using (flag_id)
order by session_date, source, symbol, event_ns, flag_id
