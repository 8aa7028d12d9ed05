-- Open flags by kind, worst first.
select
    severity,
    kind,
    owner,
    source,
    sum(breach_count) as breaches,
    count(distinct symbol) as symbols,
    min(event_at) as first_at,
    max(event_at) as last_at
from {{ ref('triage') }}
where status = 'open'
group by severity, kind, owner, source
order by list_position(['error', 'warning', 'info'], severity) asc, breaches desc
