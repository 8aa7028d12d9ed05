{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending'
) }}

with settings as (
    select * from {{ ref('int_rule_settings') }}
    where symbol is null
),

files as (
    select distinct dataset_id, source_file, file_number from {{ ref('stg_parts') }}
),

-- The id names a file by its place in the manifest, so it does not depend on where the file lay.
identified as (
    select
        {{ stable_id([
            'flags.rule', 'flags.source', 'flags.feed', 'flags.dataset_id', 'flags.symbol', 'flags.session_date',
            'files.file_number', 'coalesce(flags.source_row, flags.event_ns)', 'flags.subject'
        ]) }} as flag_id,
        {{ partition_of('settings.scope', 'flags') }} as partition_id,
        settings.kind,
        settings.family,
        flags.* exclude (is_error, superseded_part_id)
    from {{ ref('int_picked_flags') }} as flags
    inner join settings on flags.rule = settings.rule and flags.feed = settings.feed
    left join files on flags.dataset_id = files.dataset_id and flags.source_file = files.source_file
    where flags.superseded_part_id is null
)

-- A row that breaks one rule in two ways is one flag, the graver.
select * from identified
where partition_id in (select pending.partition_id from {{ ref('int_pending_partitions') }} as pending)
qualify row_number() over (partition by flag_id order by severity_cap desc nulls first, detail asc) = 1
union all by name
select * from {{ ref('int_kept_flags') }}
