with settings as (
    {{ rule_settings('bad_bar', ref('int_series'), gross_distance='double') }}
),

strays as (
    select * from {{ ref('int_stray_prices') }}
    union all
    select * from {{ ref('int_stray_runs') }}
),

-- A bar on the wrong basis has a better explanation, and is no yardstick for a sound one beside it.
explained as (
    select series_id, session_date from {{ ref('int_wrong_basis_bars') }}
    union all
    select jumps.series_id, jumps.session_date
    from {{ ref('int_price_jumps') }} as jumps
    semi join {{ ref('int_wrong_basis_bars') }} as wrong
        on jumps.series_id = wrong.series_id and jumps.previous_date = wrong.session_date
),

compared as (
    select
        strays.*,
        settings.gross_distance,
        opinions.reference_source,
        {{ price_named('strays.field', 'opinions.reference_') }} as reference_price,
        abs(reference_price / strays.price - 1) < 0.02 as is_confirmed
    from strays
    inner join settings using (rule, series_id)
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
    anti join explained using (series_id, session_date)
)

-- Heavy trading makes a wild day believable, short of a tenfold move or a reference that denies it.
select
    * exclude (gross_distance, is_busy),
    case
        when is_confirmed then 'info'
        when abs(distance) < gross_distance then 'warning'
        when is_busy and is_confirmed is null and distance between -0.9 and 9 then 'warning'
    end as severity_cap,
    bool_or(field in ('open', 'close')) over (partition by rule, series_id, session_date) as is_open_or_close
from compared
qualify
    row_number() over (
        partition by rule, series_id, session_date
        order by severity_cap desc nulls first, abs(ln(1 + distance)) desc, field in ('high', 'low'), field, floor asc
    ) = 1
