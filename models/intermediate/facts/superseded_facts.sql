{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}
-- depends_on: {{ ref('int_pending_partitions') }}

with pairs as (
    select * from {{ ref('int_superseding_slices') }}
),

paired as (
    select dataset_id, symbol from pairs
    union
    select newer_id as dataset_id, symbol from pairs
),

pending as (
    {{ keyed_facts(ref('int_pending_fact_slices'), 'partition_id, part_id, source_row, dataset_id, symbol') }}
),

facts as (
    select * from pending
    semi join paired on pending.dataset_id = paired.dataset_id and pending.symbol is not distinct from paired.symbol
)

-- A row with no symbol or no date has no key to be corrected by, so any successor takes it away.
select
    older.partition_id,
    older.part_id,
    older.source_row,
    older.dataset_id,
    arg_min(pairs.newer_id, pairs.turn) as superseded_by,
    min(pairs.delivered_ns) as superseded_ns,
    count(newer.source_row) = 0 as is_withdrawn
from facts as older
inner join pairs on older.dataset_id = pairs.dataset_id and older.symbol is not distinct from pairs.symbol
left join facts as newer
    on
        pairs.newer_id = newer.dataset_id and older.symbol = newer.symbol
        and older.fact_date = newer.fact_date and older.fact_name = newer.fact_name
where pairs.covers_every_date or older.fact_date is null or older.symbol is null or newer.source_row is not null
group by all
