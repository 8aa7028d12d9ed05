{{ config(materialized='view') }}

-- Of several references, one that agrees speaks first.
select * exclude (open, high, low, close, volume)
from {{ ref('int_compared_bars') }}
qualify
    row_number() over (
        partition by series_id, session_date order by is_same_move desc, is_same_level desc, reference_source asc
    ) = 1
