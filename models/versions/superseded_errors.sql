{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}

-- A superseded fact leaves triage, but as-of answers must still say that it was wrong.
with errors as (
    select distinct
        {{ partition_of('settings.scope', 'flags') }} as partition_id,
        flags.dataset_id,
        flags.superseded_part_id as part_id,
        flags.source_row
    from {{ ref('int_picked_flags') }} as flags
    inner join {{ ref('int_rule_settings') }} as settings on flags.rule = settings.rule and flags.feed = settings.feed
    where flags.is_error and flags.superseded_part_id is not null and settings.symbol is null
)

select * from errors
semi join {{ ref('int_pending_partitions') }} using (partition_id)
