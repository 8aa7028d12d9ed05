-- A daily rule judges a bar once, and the gate judges each delivery by its own rows. So an error goes to
-- every delivery that carried the bar. A milder flag goes to the first alone, where it keeps its id and
-- its status from night to night, and it ends when the bar is corrected.
with flags as (
    select
        flags.* replace (regexp_replace(flags.dataset_id, '^replay:', '') as dataset_id),
        coalesce(flags.dataset_id like 'replay:%', false) as is_replayed,
        rules.severity = 'error' and coalesce(flags.severity_cap, 'error') = 'error' as is_error,
        kinds.scope = 'series' and flags.feed = 'daily_bars' and flags.source_row is not null
        and rules.kind not in ('bounds', 'duplicate') as is_on_bar
    from {{ ref('int_new_flags') }} as flags
    inner join {{ ref('stg_rules') }} as rules on flags.rule = rules.rule
    inner join {{ ref('rule_kinds') }} as kinds on rules.kind = kinds.kind and flags.feed = kinds.feed
    -- A replay's other bars are only context.
    where flags.dataset_id is distinct from 'replay:' and (not is_replayed or (is_error and is_on_bar))
),

delivered as materialized (
    select daily_rows.*, superseded.part_id is not null as is_superseded
    from {{ ref('int_daily_rows') }} as daily_rows
    semi join flags
        on
            flags.is_on_bar and daily_rows.source = flags.source and daily_rows.symbol = flags.symbol
            and daily_rows.session_date = flags.session_date
    left join {{ ref('superseded_facts') }} as superseded using (part_id, source_row)
),

carried as (
    select
        flags.* replace (
            carriers.dataset_id as dataset_id, carriers.source_file as source_file, carriers.source_row as source_row
        )
    from flags
    inner join delivered as judged using (dataset_id, source_file, source_row)
    inner join delivered as carriers
        on
            judged.series_id = carriers.series_id and judged.session_date = carriers.session_date
            and judged.row_order >= carriers.row_order
    where
        flags.is_on_bar and if(
            flags.is_error,
            {{ is_same_bar('judged', 'carriers') }},
            (judged.open, judged.high, judged.low, judged.close, judged.dividend)
            is not distinct from (carriers.open, carriers.high, carriers.low, carriers.close, carriers.dividend)
        )
    qualify
        flags.is_error or 1 = rank() over (
            partition by judged.series_id, judged.row_order
            order by carriers.is_superseded asc, carriers.turn asc, carriers.row_order desc
        )
),

voided as (
    select distinct part_id from {{ ref('int_fact_slices') }}
    where voided_by is not null
),

placed as (
    select * from carried
    union all
    select * from flags
    where not is_on_bar
)

select
    placed.* exclude (is_replayed, is_on_bar),
    superseded.part_id as superseded_part_id
from placed
left join {{ ref('stg_parts') }} as parts
    on
        placed.dataset_id = parts.dataset_id and placed.source_file = parts.source_file and placed.feed = parts.feed
        and parts.session_date is null
left join {{ ref('superseded_facts') }} as superseded
    on parts.part_id = superseded.part_id and placed.source_row = superseded.source_row
anti join voided on parts.part_id = voided.part_id
