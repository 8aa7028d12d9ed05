-- Ticks are due only while the venue is open, the symbol is not halted, and a delivery claims the time.
with tapes as (
    select * from {{ ref('int_tapes') }}
),

slices as (
    select
        slices.*,
        min(tapes.dataset_id) over (partition by slices.dataset_id, slices.session_date) as continued_dataset_id
    from {{ ref('int_pending_slices') }} as slices
    inner join tapes on slices.tape_id = tapes.tape_id
),

deliveries as (
    select distinct dataset_id, continued_dataset_id, session_date, claim_start_ns, claim_end_ns from slices
),

-- A file that continues an earlier one answers for all of that one's symbols, also those that it lacks.
claims as (
    select tape_id, dataset_id, claim_start_ns, claim_end_ns from slices
    union
    select tapes.tape_id, deliveries.dataset_id, deliveries.claim_start_ns, deliveries.claim_end_ns
    from tapes
    inner join deliveries
        on tapes.dataset_id = deliveries.continued_dataset_id and tapes.session_date = deliveries.session_date
),

unshared_claims as (
    select
        tape_id,
        dataset_id,
        greatest(claim_start_ns, max(claim_end_ns) over earlier) as start_ns,
        claim_end_ns as end_ns
    from claims
    window earlier as (
        partition by tape_id order by claim_start_ns, claim_end_ns, dataset_id
        rows between unbounded preceding and 1 preceding
    )
),

hours as (
    select tape_id, 'early' as period, open_ns as start_ns, regular_open_ns as end_ns from tapes
    union all
    select tape_id, 'regular' as period, regular_open_ns, coalesce(break_start_ns, regular_close_ns) as end_ns
    from tapes
    union all
    select tape_id, 'regular' as period, break_end_ns, regular_close_ns from tapes
    union all
    select tape_id, 'late' as period, regular_close_ns, close_ns from tapes
),

stops as (
    select tape_id, halted_ns, resumed_ns from {{ ref('int_tape_halts') }}
    union all
    select tape_id, close_ns as halted_ns, null as resumed_ns from tapes
),

unhalted as (
    select tape_id, lag(resumed_ns) over (partition by tape_id order by halted_ns) as start_ns, halted_ns as end_ns
    from stops
),

watched as (
    select
        hours.tape_id,
        claims.dataset_id,
        hours.period,
        greatest(hours.start_ns, claims.start_ns, unhalted.start_ns) as start_ns,
        least(hours.end_ns, claims.end_ns, unhalted.end_ns) as end_ns
    from hours
    inner join unshared_claims as claims on hours.tape_id = claims.tape_id
    inner join unhalted on hours.tape_id = unhalted.tape_id
    where hours.start_ns < hours.end_ns
)

select * from watched
where start_ns < end_ns
