{{ config(database='tapecheck', schema='internal') }}

select flags.flag_id, {{ stable_id(["'over_limit'", 'flags.rule', 'flags.source', 'flags.dataset_id']) }} as summary_id
from {{ ref('stored_flags') }} as flags
inner join {{ ref('stg_rules') }} as rules on flags.rule = rules.rule
where rules.breach_limit is not null
qualify rules.breach_limit < row_number() over (
        partition by flags.rule, flags.source, flags.dataset_id
        order by flags.source_file, flags.source_row, flags.session_date, flags.event_ns, flags.flag_id
    )
