with findings as (
    select * from {{ ref('int_formula_findings') }}
    union all
    select * from {{ ref('int_filter_findings') }}
),

-- A narrowed run may have passed over the rule, or over the row that it fails on.
kept as (
    select earlier.dataset_id, earlier.rule, earlier.outcome, earlier.reason, earlier.rows
    from {{ last_built(
        source('last_build', 'stored_blind_spots'),
        partition_id='text', dataset_id='text', rule='text', outcome='text', reason='text', rows='bigint'
    ) }} as earlier
    inner join {{ ref('int_checks') }} as checks using (dataset_id, rule)
    inner join {{ ref('partition_ledger') }} as ledger on earlier.partition_id = ledger.partition_id
    cross join {{ source('runtime', 'narrowing') }} as narrowing
    where
        narrowing.is_narrowed and ledger.is_checked and checks.kind = 'formula'
        and (not checks.is_in_run or (narrowing.picks_rows and earlier.outcome is not null))
),

on_whole_datasets as (
    select found.*, checks.scope
    from (
        select dataset_id, rule, finding as outcome, detail as reason, null as rows from findings
        where finding in ('rule_invalid', 'ruleset_invalid')
        union all
        select * from kept
    ) as found
    inner join {{ ref('int_checks') }} as checks using (dataset_id, rule)
),

blind_spots as (
    select dataset_id, rule, symbol, session_date, outcome, reason, rows
    from ({{ dataset_partitions('on_whole_datasets') }}) as placed
    qualify row_number() over (partition by partition_id, dataset_id, rule, reason order by symbol, session_date) = 1
    union all
    select dataset_id, rule, symbol, session_date, null as outcome, 'Outside the ruleset''s filter' as reason, rows
    from findings
    where finding = 'left_out'
)

select blind_spots.*, rules.kind, datasets.source, datasets.feed
from blind_spots
inner join {{ ref('stg_rules') }} as rules on blind_spots.rule = rules.rule
inner join {{ ref('stg_datasets') }} as datasets on blind_spots.dataset_id = datasets.dataset_id
