with ended as (
    select
        tapes.tape_id,
        halts.halted_ns,
        least(resumptions.resumed_ns, halts.ended_by_ns) as resumed_ns
    from {{ ref('int_tapes') }} as tapes
    inner join {{ ref('int_halts') }} as halts on tapes.symbol = halts.symbol
    left join {{ ref('int_halt_resumptions') }} as resumptions
        on
            tapes.source = resumptions.source and tapes.session_date = resumptions.session_date
            and halts.symbol = resumptions.symbol and halts.halted_ns = resumptions.halted_ns
    where halts.halted_ns < tapes.close_ns and halts.ended_by_ns > tapes.open_ns
),

-- Two lists may give one halt slightly different times. Trimming keeps it from counting twice.
trimmed as (
    select
        tape_id,
        greatest(halted_ns, max(resumed_ns) over earlier) as halted_ns,
        resumed_ns
    from ended
    window earlier as (
        partition by tape_id order by halted_ns, resumed_ns rows between unbounded preceding and 1 preceding
    )
)

select * from trimmed
where resumed_ns > halted_ns
