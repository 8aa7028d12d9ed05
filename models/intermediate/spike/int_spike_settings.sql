with settings as (
    {{ rule_settings('spike', k='double', window='bigint', floor='double', confirm='boolean') }}
)

select
    rule,
    tape_id,
    source,
    feed,
    symbol,
    session_date,
    k,
    {{ adapter.quote('window') }} as window_rows,
    {{ adapter.quote('floor') }} as min_scale,
    confirm
from settings
