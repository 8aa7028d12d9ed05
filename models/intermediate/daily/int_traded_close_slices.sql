select dense_rank() over (order by source, symbol)::integer as series_id, *
from {{ ref('int_fact_slices') }}
semi join (select distinct symbol from {{ ref('stg_slices') }} where feed = 'trades') using (symbol)
where feed = 'closes' and voided_by is null
