{% set minute_ns = 60 * 10 ** 9 %}
{% set minute_summary -%}
    divide(event_ns, {{ minute_ns }}) as minute,
    count(*) as trades,
    sum(size) filter (where isfinite(size)) as volume,
    max(price) filter (where isfinite(price)) as high,
    min(price) filter (where isfinite(price)) as low
{%- endset %}

with reference_slices as (
    select * from {{ ref('int_reference_slices') }}
),

delivered_references as (
    select
        reference_slices.tape_id, reference_slices.reference_source, reference_slices.condition_set,
        epoch_ns(ticks.event_at) as event_ns, ticks.price, ticks.size, ticks.conditions, ticks.correction
    from {{ stored_rows('trades', ref('int_reference_slices')) }} as ticks
    inner join reference_slices on ticks.part_id = reference_slices.part_id and ticks.symbol = reference_slices.symbol
),

reference_trades as (
    {{ with_conditions('delivered_references') }}
),

-- Vendors differ in whether they keep cancelled trades and official records, so neither side counts them.
-- They also differ in which conditions they mark, so every other trade counts, whatever its condition.
own_minutes as (
    select tape_id, {{ minute_summary }}
    from {{ ref('int_trades') }}
    where is_live and tape_id in (select reference_slices.tape_id from reference_slices)
    group by all
),

reference_minutes as (
    select tape_id, reference_source, {{ minute_summary }}
    from reference_trades
    where is_live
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
    where
        traded_minutes.minute * {{ minute_ns }} >= shared_claims.start_ns
        and (traded_minutes.minute + 1) * {{ minute_ns }} <= shared_claims.end_ns
    group by all
)

select
    claimed_minutes.tape_id,
    claimed_minutes.dataset_id,
    claimed_minutes.reference_source,
    claimed_minutes.minute * {{ minute_ns }} as event_ns,
    (claimed_minutes.minute + 1) * {{ minute_ns }} as end_ns,
    coalesce(own_minutes.trades, 0) as trades,
    coalesce(reference_minutes.trades, 0) as reference_trades,
    own_minutes.volume,
    reference_minutes.volume as reference_volume,
    own_minutes.high,
    reference_minutes.high as reference_high,
    own_minutes.low,
    reference_minutes.low as reference_low
from claimed_minutes
left join own_minutes using (tape_id, minute)
left join reference_minutes using (tape_id, reference_source, minute)
