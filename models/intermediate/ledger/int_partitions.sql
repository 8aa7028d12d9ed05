{{ config(materialized='view') }}

with build as (
    select * from {{ source('runtime', 'build') }}
),

inputs as (
    select 'session' as scope, *, null::varchar as symbol from {{ ref('int_session_inputs') }}
    union all by name
    select 'series' as scope, * from {{ ref('int_series_inputs') }}
    union all by name
    select 'dataset' as scope, * from {{ ref('int_dataset_inputs') }}
    union all by name
    select * from {{ ref('int_drift_inputs') }}
    union all by name
    -- The build's id as an input makes these pending every time.
    select distinct 'source' as scope, policies.source, hash(build.build_id) as input_hash
    from {{ ref('int_source_policies') }} as policies
    cross join build
),

-- Severity, owner and limits are joined later, so changing them checks nothing again.
settings as (
    select settings.scope, hash(sum(hash(settings))) as settings_hash
    from {{ ref('int_rule_settings') }} as settings
    where settings.kind != 'formula'
    group by all
),

partitions as (
    select {{ partition_of('inputs.scope', 'inputs') }} as partition_id, *
    from inputs
)

select
    partitions.* replace (
        hash(partitions.input_hash, settings.settings_hash, written.input_hash, build.code_hash) as input_hash
    )
from partitions
left join settings on partitions.scope = settings.scope
left join {{ ref('int_written_inputs') }} as written on partitions.partition_id = written.partition_id
cross join build
