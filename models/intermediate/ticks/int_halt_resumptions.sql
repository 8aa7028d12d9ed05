-- A halt with no resume time ends when the source's own tape is back to normal: at an auction, or the first
-- of three ticks in close succession. A stray print inside the halt has no such company.
with open_halts as (
    select tapes.tape_id, tapes.source, tapes.session_date, halts.symbol, halts.halted_ns
    from {{ ref('int_tapes') }} as tapes
    inner join {{ ref('int_halts') }} as halts on tapes.symbol = halts.symbol
    where
        halts.resumed_ns is null and tapes.feed in ('trades', 'quotes')
        and halts.halted_ns <= tapes.last_ns and halts.ended_by_ns >= tapes.first_ns
    -- Quotes stand in only where the source has no trades.
    qualify row_number() over (
            partition by tapes.source, tapes.session_date, halts.symbol, halts.halted_ns
            order by tapes.feed desc, tapes.lane asc
        ) = 1
),

ticks as (
    select tape_id, event_ns, is_auction from {{ ref('int_trades') }}
    where is_live and is_at_market
    union all
    select tape_id, event_ns, false as is_auction from {{ ref('int_quotes') }}
    where bid != 0 or ask != 0
),

-- Lists give whole seconds, and trades in flight still print.
later_ticks as (
    select
        open_halts.*,
        ticks.event_ns,
        ticks.is_auction,
        lead(ticks.event_ns, 2) over (
            partition by open_halts.tape_id, open_halts.halted_ns order by ticks.event_ns
        ) - ticks.event_ns as company_ns,
        ((max(ticks.event_ns) over after_halt) - ticks.event_ns) / count(*) over after_halt as mean_gap_ns
    from ticks
    inner join open_halts on ticks.tape_id = open_halts.tape_id
    where ticks.event_ns > open_halts.halted_ns + 2000000000
    window after_halt as (partition by open_halts.tape_id, open_halts.halted_ns)
)

select
    source,
    session_date,
    symbol,
    halted_ns,
    coalesce(
        min(case when is_auction or company_ns <= greatest(10e9, 10 * mean_gap_ns) then event_ns end), min(event_ns)
    ) as resumed_ns
from later_ticks
group by all
