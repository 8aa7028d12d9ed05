with settings as (
    {{ rule_settings(
        'spike', k='double', window='bigint', floor='double', confirm='boolean',
        extended_hours_room='double', max_spread='double', late_factor='double'
    ) }}
)

select
    cast(row_number() over (order by tape_id, rule) as integer) as check_id,
    rule,
    tape_id,
    source,
    feed,
    symbol,
    session_date,
    k,
    {{ adapter.quote('window') }} as window_rows,
    {{ adapter.quote('floor') }} as min_scale,
    confirm,
    extended_hours_room,
    max_spread,
    greatest(late_factor, 1) as late_factor,
    regular_open_ns,
    regular_close_ns
from settings
