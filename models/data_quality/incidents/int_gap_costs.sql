-- Events carry a recorder's trades and quotes, so those of the same time may lack what a gap lost.
with gaps as (
    select
        members.incident_id,
        flags.source,
        flags.session_date,
        min(flags.event_ns) as start_ns,
        max(flags.end_ns) as end_ns
    from {{ ref('current_flags') }} as flags
    inner join {{ ref('flag_incidents') }} as members on flags.flag_id = members.flag_id
    where flags.kind = 'sequence' and flags.feed = 'events'
    group by all
),

exposed as (
    select
        gaps.incident_id,
        list_sort(list(distinct slices.feed)) as feeds,
        list_sort(list(distinct slices.symbol)) as symbols,
        list_sort(list(distinct datasets.manifest)) as manifests
    from gaps
    inner join {{ ref('int_tick_slices') }} as slices
        on gaps.source = slices.source and gaps.session_date = slices.session_date
    inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    where
        slices.feed in ('trades', 'quotes') and slices.superseded_by is null
        and slices.claim_start_ns <= gaps.end_ns and slices.claim_end_ns >= gaps.start_ns
    group by all
)

select
    incident_id,
    concat(
        'It may have cost ', array_to_string(list_reverse(feeds), ' and '), ' of ', {{ first_few('symbols') }},
        ' in ', {{ first_few('manifests') }}, '.'
    ) as cost
from exposed
