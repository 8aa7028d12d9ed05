with settings as (
    {{ rule_settings(
        'erroneous_run', ref('int_price_tapes'),
        min_trades='bigint', min_move='double', min_amount='double', max_seconds='double', absurd_factor='double'
    ) }}
)

select
    cast(row_number() over (order by tape_id, rule) as integer) as check_id,
    rule, tape_id, source, feed, symbol, session_date, quote_tape_id, bucket_ns,
    min_trades, min_move, min_amount, max_seconds,
    ln(1 + greatest(min_move, 1e-6)) as min_jump,
    ln(greatest(absurd_factor, 1)) as absurd_jump
from settings
