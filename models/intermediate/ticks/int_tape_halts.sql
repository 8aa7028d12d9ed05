-- A halt with no resume time is taken to last as long as the tape.
with clipped as (
    select
        tapes.tape_id,
        halts.halted_ns,
        coalesce(halts.resumed_ns, tapes.claim_end_ns) as resumed_ns
    from {{ ref('int_tapes') }} as tapes
    inner join {{ ref('int_halts') }} as halts on tapes.symbol = halts.symbol
    where halts.halted_ns <= tapes.claim_end_ns and coalesce(halts.resumed_ns >= tapes.claim_start_ns, true)
),

-- Two lists may give one halt slightly different times. Trimming keeps it from counting twice.
trimmed as (
    select
        tape_id,
        greatest(halted_ns, max(resumed_ns) over earlier) as halted_ns,
        resumed_ns
    from clipped
    window earlier as (
        partition by tape_id order by halted_ns, resumed_ns rows between unbounded preceding and 1 preceding
    )
)

select * from trimmed
where resumed_ns > halted_ns
