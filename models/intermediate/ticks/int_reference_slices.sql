select
    tapes.tape_id,
    slices.source as reference_source,
    datasets.condition_set,
    slices.feed,
    slices.part_id,
    parts.path,
    slices.symbol,
    slices.claim_start_ns,
    slices.claim_end_ns
from {{ ref('int_tapes') }} as tapes
inner join {{ ref('int_tick_slices') }} as slices
    on tapes.feed = slices.feed and tapes.symbol = slices.symbol and tapes.session_date = slices.session_date
inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
inner join {{ ref('stg_parts') }} as parts on slices.part_id = parts.part_id
where
    tapes.feed = 'trades'
    and tapes.role = 'primary'
    and datasets.role = 'reference'
    and tapes.source != slices.source
    and slices.superseded_by is null
    and slices.overlaps_dataset_id is null
