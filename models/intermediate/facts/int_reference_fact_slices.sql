select dense_rank() over (order by feed, source, symbol)::integer as series_id, *
from {{ ref('int_fact_slices') }}
semi join {{ ref('int_pending_fact_slices') }} using (symbol)
where role = 'reference' and voided_by is null
