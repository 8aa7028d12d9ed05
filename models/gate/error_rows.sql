select
    parts.part_id,
    flags.source_row,
    flags.dataset_id,
    flags.source_file,
    list(distinct flags.kind order by flags.kind) as kinds
from {{ ref('current_flags') }} as flags
inner join {{ ref('stg_parts') }} as parts
    on
        flags.dataset_id = parts.dataset_id and flags.source_file = parts.source_file
        and parts.feed = if(flags.kind = 'unreadable_row', 'unreadable', flags.feed)
        -- Only a tick file is split by session.
        and parts.session_date is not distinct from if(
            parts.feed in ('events', 'trades', 'quotes', 'busts'), flags.session_date, null
        )
where flags.severity = 'error' and flags.status != 'dismissed' and flags.source_row is not null
group by all
