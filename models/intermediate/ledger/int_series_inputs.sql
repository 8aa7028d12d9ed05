-- Everything that a daily rule may read about a source's symbol.
with slices as (
    select
        *,
        -- A turn shifts when any delivery arrives late. A turn within the series does not.
        hash(
            part_id, venue, role, adjustment, delivered_ns, is_filler, voided_by,
            dense_rank() over (partition by partition_id, feed order by turn)
        ) as input_hash
    from {{ ref('int_fact_slices') }}
),

series as (
    select source, symbol, venue, min(first_date) as first_date, max(last_date) as last_date
    from slices
    where feed in ('daily_bars', 'closes')
    group by all
),

-- Running totals, so that any stretch of a calendar is hashed by one subtraction.
calendars as (
    select venue, session_date, sum(hash(session_date)) over (partition by venue order by session_date) as total
    from {{ ref('calendar_sessions') }}
),

shared_inputs as (
    select symbol, hash('reference', source, input_hash) as input_hash from slices
    where role = 'reference' or feed = 'closes'
    union all
    select
        unnest([symbol, new_symbol]) as symbol,
        hash(symbol, ex_date, action, new_shares, old_shares, amount, new_symbol) as input_hash
    from {{ ref('int_corporate_actions') }}
    union all
    select symbol, hash(asset_class, currency, exchange, tick_size, listed_on, delisted_on) as input_hash
    from {{ ref('int_instruments') }}
),

inputs as (
    select
        slices.source,
        slices.symbol,
        hash(slices.input_hash, datasets.window_start_ns, datasets.window_end_ns) as input_hash
    from slices
    inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    union all
    select datasets.source, pairs.symbol, hash(pairs.dataset_id, pairs.newer_id, pairs.covers_every_date) as input_hash
    from {{ ref('int_superseding_slices') }} as pairs
    inner join {{ ref('stg_datasets') }} as datasets on pairs.dataset_id = datasets.dataset_id
    union all
    select series.source, series.symbol, shared_inputs.input_hash
    from series
    inner join shared_inputs on series.symbol = shared_inputs.symbol
    union all
    select series.source, series.symbol, hash(until_last.total - coalesce(before_first.total, 0)) as input_hash
    from series
    asof left join calendars as until_last
        on series.venue = until_last.venue and series.last_date >= until_last.session_date
    asof left join calendars as before_first
        on series.venue = before_first.venue and series.first_date > before_first.session_date
),

-- Which deliveries of a bar carry its flag depends on whether the flag is an error.
severities as (
    select sum(hash(rules.rule)) as errors_hash
    from {{ ref('stg_rules') }} as rules
    semi join {{ ref('rule_kinds') }} as kinds on rules.kind = kinds.kind and kinds.scope = 'series'
    where rules.severity = 'error'
)

select inputs.source, inputs.symbol, hash(sum(inputs.input_hash), any_value(severities.errors_hash)) as input_hash
from inputs
cross join severities
group by all
