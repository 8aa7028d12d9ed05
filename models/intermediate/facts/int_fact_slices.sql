with supersessions as (
    select
        pairs.*,
        older.has_delivered_at or not older.backfill as replaces_stored_facts
    from {{ ref('int_supersessions') }} as pairs
    inner join {{ ref('stg_datasets') }} as newer on pairs.newer_id = newer.dataset_id
    inner join {{ ref('stg_datasets') }} as older on pairs.older_id = older.dataset_id
),

successors as (
    select
        older_id as dataset_id,
        min(delivered_ns) as superseded_ns,
        arg_min(newer_id, delivery_order) filter (where is_whole) as voided_by
    from supersessions
    group by all
),

datasets as (
    select
        datasets.*,
        successors.superseded_ns,
        successors.voided_by,
        datasets.backfill and not datasets.has_delivered_at and datasets.dataset_id not in (
            select newer_id from supersessions
            where replaces_stored_facts
        ) as is_filler
    from {{ ref('stg_datasets') }} as datasets
    left join successors on datasets.dataset_id = successors.dataset_id
    where
        datasets.load_state = 'loaded'
        and datasets.feed in ('daily_bars', 'closes', 'corporate_actions', 'instruments')
),

-- The later turn wins. A backfill with no delivery time only fills gaps, so it yields to every other
-- delivery, and to earlier backfills. A superseded delivery yields to its successor, whatever their times.
turns as (
    select
        *,
        row_number() over (
            order by
                not is_filler,
                case when is_filler and superseded_ns is null then -delivery_order end nulls first,
                least(delivered_ns, superseded_ns),
                coalesce(superseded_ns > delivered_ns, true),
                delivery_order
        ) as turn
    from datasets
),

parts as (
    select
        parts.part_id,
        parts.path,
        turns.*,
        dense_rank() over (order by turns.turn, parts.file_number) << 32 as row_order_base
    from {{ ref('stg_parts') }} as parts
    inner join turns on parts.dataset_id = turns.dataset_id
),

slices as not materialized (
    select * from {{ ref('stg_slices') }}
    semi join parts using (part_id)
),

series as (
    select source, symbol, {{ stable_id(["'series'", 'source', 'symbol']) }} as partition_id
    from slices
    group by source, symbol
),

spans as (
    select dataset_id, symbol, min(first_ns) as first_ns, max(last_ns) as last_ns
    from slices
    group by all
)

select
    series.partition_id,
    slices.part_id,
    parts.path,
    slices.dataset_id,
    slices.source,
    slices.feed,
    slices.symbol,
    slices.rows,
    make_timestamp_ns(spans.first_ns)::date as first_date,
    make_timestamp_ns(spans.last_ns)::date as last_date,
    parts.venue,
    parts.role,
    parts.adjustment,
    -- An adjusted download holds the splits up to the day it was made, whatever dates it covers.
    greatest(last_date, make_timestamp_ns(parts.delivered_ns)::date - 1) as download_date,
    parts.delivered_ns,
    parts.is_filler,
    parts.voided_by,
    parts.turn,
    parts.row_order_base
from slices
inner join parts on slices.part_id = parts.part_id
inner join series on slices.source = series.source and slices.symbol is not distinct from series.symbol
inner join spans on slices.dataset_id = spans.dataset_id and slices.symbol is not distinct from spans.symbol
