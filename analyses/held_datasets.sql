-- What has not reached the clean tables, and why.
select manifest, source, feed, state, reason
from {{ ref('datasets') }}
where state in ('quarantined', 'rejected', 'incomplete')
order by delivered_at desc
