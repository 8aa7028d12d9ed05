{% set minute_ns = 60 * 10 ** 9 %}

with reference_slices as (
    select * from {{ ref('int_reference_slices') }}
),

own_minutes as (
    select tape_id, event_ns // {{ minute_ns }} as minute, count(*) as trades
    from {{ ref('int_trades') }}
    where tape_id in (select reference_slices.tape_id from reference_slices)
    group by all
),

reference_minutes as (
    select
        reference_slices.tape_id,
        reference_slices.reference_source,
        epoch_ns(ticks.event_at) // {{ minute_ns }} as minute,
        count(*) as trades
    from {{ stored_rows('trades', ref('int_reference_slices')) }} as ticks
    inner join reference_slices on ticks.part_id = reference_slices.part_id and ticks.symbol = reference_slices.symbol
    group by all
),

-- A second of slack lets a window that ends at 15:59:59 claim its last minute.
shared_claims as (
    select
        slices.tape_id,
        slices.dataset_id,
        reference_slices.reference_source,
        greatest(slices.claim_start_ns, reference_slices.claim_start_ns) - 1000000000 as start_ns,
        least(slices.claim_end_ns, reference_slices.claim_end_ns) + 1000000000 as end_ns
    from {{ ref('int_pending_slices') }} as slices
    inner join reference_slices on slices.tape_id = reference_slices.tape_id
),

traded_minutes as (
    select tape_id, minute from own_minutes
    union
    select tape_id, minute from reference_minutes
),

claimed_minutes as (
    select traded_minutes.*, shared_claims.reference_source, min(shared_claims.dataset_id) as dataset_id
    from traded_minutes
    inner join shared_claims on traded_minutes.tape_id = shared_claims.tape_id
    where traded_minutes.minute * {{ minute_ns }} between shared_claims.start_ns and shared_claims.end_ns - {{ minute_ns }}
    group by all
)

select
    claimed_minutes.tape_id,
    claimed_minutes.dataset_id,
    claimed_minutes.reference_source,
    claimed_minutes.minute * {{ minute_ns }} as event_ns,
    (claimed_minutes.minute + 1) * {{ minute_ns }} as end_ns,
    coalesce(own_minutes.trades, 0) as trades,
    coalesce(reference_minutes.trades, 0) as reference_trades
from claimed_minutes
left join own_minutes using (tape_id, minute)
left join reference_minutes using (tape_id, reference_source, minute)
