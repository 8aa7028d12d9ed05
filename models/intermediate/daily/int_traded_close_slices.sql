with traded as (
    select distinct symbol from {{ ref('stg_slices') }}
    where feed = 'trades'
)

select dense_rank() over (order by source, symbol)::integer as series_id, *
from {{ ref('int_fact_slices') }}
semi join traded using (symbol)
where feed = 'closes' and voided_by is null
