select dense_rank() over (order by feed, source, symbol)::integer as series_id, *
from {{ ref('int_fact_slices') }}
semi join {{ ref('int_pending_partitions') }} using (partition_id)
where voided_by is null
