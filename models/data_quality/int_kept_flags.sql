-- A rule that did not look at a row has no grounds to clear it. So a typo in a formula, like a narrowed
-- run, lets no flagged row into the clean tables.
with earlier as (
    select * from {{ last_built(
        source('last_build', 'stored_flags'),
        flag_id='text', partition_id='text', kind='text', family='text', rule='text', source='text', feed='text',
        dataset_id='text', symbol='text', session_date='date', event_ns='bigint', end_ns='bigint',
        source_file='text', source_row='bigint', observed='double', threshold='double', detail='text',
        severity_cap='text', subject='text'
    ) }}
    where partition_id in (select pending.partition_id from {{ ref('int_pending_partitions') }} as pending)
),

invalid_checks as (
    select distinct dataset_id, rule from {{ ref('int_written_blind_spots') }}
    where outcome is not null
)

select earlier.*
from earlier
inner join {{ ref('int_run_rules') }} as rules using (rule, feed)
left join invalid_checks using (dataset_id, rule)
left join {{ ref('selected_rows') }} as selected using (dataset_id, rule, source_file, source_row)
cross join {{ source('runtime', 'narrowing') }} as narrowing
where not rules.is_in_run or invalid_checks.rule is not null or (narrowing.picks_rows and selected.rule is null)
