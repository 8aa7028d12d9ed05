select
    dense_rank() over (order by feed, source, symbol)::integer as series_id,
    *,
    dataset_id in (select held.dataset_id from {{ ref('int_held_datasets') }} as held) as is_held
from {{ ref('int_fact_slices') }}
semi join {{ ref('int_revised_series') }} using (partition_id)
where voided_by is null and symbol is not null
