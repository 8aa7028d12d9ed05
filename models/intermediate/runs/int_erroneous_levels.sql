with bordered as (
    select
        *,
        {{ last_known('case when not is_stray then last_x end') }} over earlier as before_x,
        {{ last_known('case when not is_stray then last_price end') }} over earlier as before_price,
        {{ last_known('case when not is_stray then last_ns end') }} over earlier as before_ns,
        {{ last_known('case when not is_stray then first_x end') }} over later as after_x,
        {{ last_known('case when not is_stray then first_price end') }} over later as after_price,
        {{ last_known('case when not is_stray then first_ns end') }} over later as after_ns,
        -- Good prints mingle with a bad run. It takes ten in a row to end it.
        count(case when not is_stray and trades >= 10 then 1 end) over earlier as run,
        max(last_position) over (partition by rule, tape_id) as tape_rows
    from {{ ref('int_stray_levels') }}
    window
        earlier as (partition by rule, tape_id order by level),
        later as (partition by rule, tape_id order by level desc)
),

strays as (
    select
        bordered.*,
        settings.* exclude (rule, tape_id),
        least(greatest(before_x - high, low - before_x), greatest(after_x - high, low - after_x)) as jump,
        coalesce(before_x, after_x) as market_x,
        coalesce(before_price, after_price) as market_price,
        before_ns is not null and after_ns is not null as has_returned,
        exists(
            select 1 from {{ ref('int_tape_halts') }} as halts
            where
                halts.tape_id = bordered.tape_id
                and halts.halted_ns <= coalesce(bordered.after_ns, bordered.last_ns)
                and halts.resumed_ns >= coalesce(bordered.before_ns, bordered.first_ns)
        ) as spans_halt
    from bordered
    inner join {{ ref('int_run_settings') }} as settings using (rule, tape_id)
    where is_stray
),

-- Stocks do gap by a third over a halt, and pennies double in one tick. None goes to a tenth and comes back.
erroneous as (
    select * from strays
    where
        case
            when jump >= absurd_jump then has_returned or not spans_halt
            else
                jump > min_jump and has_returned and not spans_halt
                and after_ns - before_ns <= max_seconds * 1e9 and abs(first_price - market_price) > min_amount
        end
        -- In a real fall the offers come down too. A stub bid at a penny is no sign of one.
        and not exists (
            select 1 from {{ ref('int_quote_buckets') }} as quotes
            where
                quotes.tape_id = strays.quote_tape_id
                and quotes.first_ns <= strays.last_ns and quotes.until_ns >= strays.first_ns
                and quotes.min_ask <= strays.max_price + abs(strays.max_price) * strays.min_move / 2
                and quotes.max_bid >= strays.min_price - abs(strays.min_price) * strays.min_move / 2
        )
)

select rule, tape_id, level, market_x, market_price, min_jump, sum(trades) over whole_run as run_trades
from erroneous
window whole_run as (partition by rule, tape_id, run)
-- Near either end of a tape, the spike rule's median has fewer rows, and a shorter run drags it.
qualify
    run_trades >= min_trades
    or run_trades >= greatest(5, min(first_position) over whole_run)
    or run_trades >= greatest(5, tape_rows - max(last_position) over whole_run)
