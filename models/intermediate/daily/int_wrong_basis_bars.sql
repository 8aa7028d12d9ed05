select series_id, session_date from {{ ref('int_unit_faults') }}
union
select series_id, session_date from {{ ref('int_split_faults') }}
