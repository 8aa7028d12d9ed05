{{ config(materialized='view') }}

with findings as (
    select * from {{ ref('int_filter_findings') }}
),

outside as (
    select * from findings
    where finding = 'outside'
)

select flags.*
from {{ ref('int_placed_flags') }} as flags
semi join {{ ref('int_run_rules') }} as rules on flags.rule = rules.rule and flags.feed = rules.feed and rules.is_in_run
anti join findings
    on flags.rule = findings.rule and flags.dataset_id = findings.dataset_id and findings.finding = 'ruleset_invalid'
anti join outside as outside_rows
    on
        flags.rule = outside_rows.rule and flags.dataset_id = outside_rows.dataset_id
        and flags.source_file = outside_rows.source_file and flags.source_row = outside_rows.source_row
anti join outside as outside_stretches
    on
        flags.rule = outside_stretches.rule and flags.dataset_id = outside_stretches.dataset_id
        and flags.symbol is not distinct from outside_stretches.symbol
        and flags.session_date is not distinct from outside_stretches.session_date
        and flags.source_row is null and outside_stretches.source_row is null
