-- Everything that a tick rule may read about a source's session.
with slices as (
    select * from {{ ref('int_tick_slices') }}
    where superseded_by is null
),

datasets as (
    select
        dataset_id,
        role,
        venue,
        hash(role, venue, book, contiguous, condition_set, asset_class, is_one_sided, backfill) as settings_hash
    from {{ ref('stg_datasets') }}
),

ticks as (
    select
        slices.source,
        slices.session_date,
        slices.symbol,
        datasets.role,
        datasets.venue,
        slices.claim_start_ns,
        slices.claim_end_ns,
        hash(
            slices.part_id, slices.symbol, slices.claim_start_ns, slices.claim_end_ns,
            slices.overlaps_dataset_id, datasets.settings_hash
        ) as input_hash
    from slices
    inner join datasets on slices.dataset_id = datasets.dataset_id
),

own_codes as (
    select hash(codes) as input_hash from {{ source('config', 'sale_conditions') }} as codes  -- noqa: AL05
    union all
    select hash(codes) as input_hash from {{ source('config', 'correction_codes') }} as codes  -- noqa: AL05
),

inputs as (
    select source, session_date, input_hash from ticks
    union all
    select ticks.source, ticks.session_date, hash('reference', others.input_hash) as input_hash
    from ticks
    inner join ticks as others
        on ticks.session_date = others.session_date and ticks.symbol = others.symbol and ticks.source != others.source
    where others.role = 'reference'
    union all
    select
        ticks.source,
        ticks.session_date,
        hash(halts.symbol, halts.halted_ns, halts.resumed_ns, least(halts.ended_by_ns, sessions.close_ns)) as input_hash
    from ticks
    inner join {{ ref('calendar_sessions') }} as sessions using (venue, session_date)
    inner join {{ ref('int_halts') }} as halts on ticks.symbol = halts.symbol
    where halts.halted_ns < sessions.close_ns and halts.ended_by_ns > sessions.open_ns
    union all
    select distinct source, session_date, hash('no halts known') as input_hash from ticks
    where not exists (select 1 from {{ ref('int_halts') }})
    union all
    select source, session_date, hash(dataset_id, event_ns, end_ns, round(pace_seconds, 6)) as input_hash
    from {{ ref('int_empty_sessions') }}
    union all
    select
        ticks.source,
        ticks.session_date,
        hash(ticks.symbol, instruments.asset_class, instruments.tick_size) as input_hash
    from ticks
    inner join {{ ref('int_instruments') }} as instruments on ticks.symbol = instruments.symbol
    union all
    select ticks.source, ticks.session_date, hash(closes.source, closes.symbol, closes.close) as input_hash
    from ticks
    inner join {{ ref('int_traded_closes') }} as closes
        on ticks.symbol = closes.symbol and ticks.session_date = closes.session_date
    union all
    select distinct ticks.source, ticks.session_date, codes.input_hash
    from ticks
    cross join own_codes as codes
    union all
    select distinct ticks.source, ticks.session_date, hash(sessions) as input_hash
    from ticks
    inner join {{ ref('calendar_sessions') }} as sessions
        on ticks.venue = sessions.venue and ticks.session_date = sessions.session_date
)

select source, session_date, hash(sum(input_hash)) as input_hash
from inputs
group by all
