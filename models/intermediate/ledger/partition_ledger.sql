{{ config(
    database='tapecheck', schema='internal',
    materialized='incremental', incremental_strategy='delete+insert', unique_key='partition_id'
) }}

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
    -- The build's id as an input makes these pending every time.
    select distinct 'source' as scope, policies.source, hash(build.build_id) as input_hash
    from {{ ref('int_source_policies') }} as policies
    cross join build
),

-- Severity, owner and limits are joined later, so changing them checks nothing again.
settings as (
    select settings.scope, hash(sum(hash(settings))) as settings_hash
    from {{ ref('int_rule_settings') }} as settings
    group by all
),

partitions as (
    select
        {{ partition_of('inputs.scope', 'inputs') }} as partition_id,
        inputs.* replace (hash(inputs.input_hash, settings.settings_hash, build.code_hash) as input_hash)
    from inputs
    left join settings on inputs.scope = settings.scope
    cross join build
),

changed as (
    select partitions.* from partitions
    {% if is_incremental() %}
        {% if not flags.FULL_REFRESH %}
            anti join {{ this }} as checked
                on partitions.partition_id = checked.partition_id and partitions.input_hash = checked.input_hash
        {% endif %}
        -- A partition that lost all its rows is pending once more, to clear its flags.
        union all by name
        select checked.* exclude (input_hash, build_id) from {{ this }} as checked
        anti join partitions on checked.partition_id = partitions.partition_id
        where checked.input_hash is not null
    {% endif %}
)

select changed.*, build.build_id
from changed
cross join build
