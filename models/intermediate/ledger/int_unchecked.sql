-- Empty after a whole build. A partition's inputs have changed, and a narrowed run passed over this rule.
with checks as (
    select checks.*, narrowing.picks_rows
    from {{ ref('int_checks') }} as checks
    inner join {{ source('runtime', 'narrowing') }} as narrowing on narrowing.is_narrowed
)

select distinct placed.dataset_id, placed.rule
from ({{ dataset_partitions('checks') }}) as placed
inner join {{ ref('partition_ledger') }} as ledger on placed.partition_id = ledger.partition_id
where not ledger.is_checked and (ledger.build_id is null or not placed.is_in_run or placed.picks_rows)
