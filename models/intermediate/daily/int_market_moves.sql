{{ config(materialized='view') }}

-- A move into or out of a bar that is already known to be wrong is the same fault again.
with wrong_bars as (
    select series_id, session_date from {{ ref('int_wrong_basis_bars') }}
    union all
    select series_id, session_date from {{ ref('int_bad_bars') }}
    where severity_cap is null and is_open_or_close
)

select moves.*
from {{ ref('int_bar_moves') }} as moves
anti join wrong_bars on moves.series_id = wrong_bars.series_id and moves.session_date = wrong_bars.session_date
anti join wrong_bars as earlier on moves.series_id = earlier.series_id and moves.previous_date = earlier.session_date
