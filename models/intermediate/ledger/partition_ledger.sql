{{ config(
    database='tapecheck', schema='internal',
    materialized='incremental', incremental_strategy='delete+insert', unique_key='partition_id'
) }}

with earlier as (
    select *, true as is_checked, false as is_narrowed from {{ ref('int_partitions') }}
    where false
    {% if is_incremental() %}
        union all by name
        select * from {{ this }}
    {% endif %}
),

narrowing as (
    select * from {{ source('runtime', 'narrowing') }}
),

-- A partition that lost all its rows is pending once more, with no hash, to clear its flags.
compared as (
    select
        partition_id,
        {% for column in ['scope', 'source', 'session_date', 'symbol', 'dataset_id'] %}
            coalesce(partitions.{{ column }}, earlier.{{ column }}) as {{ column }},
        {% endfor %}
        partitions.input_hash,
        coalesce(earlier.is_checked and coalesce(earlier.input_hash, 0) = coalesce(partitions.input_hash, 0), false)
            as is_unchanged,
        coalesce(earlier.is_narrowed, false) as was_narrowed
    from {{ ref('int_partitions') }} as partitions
    full outer join earlier using (partition_id)
),

scopes as (
    select
        scope,
        bool_or(is_in_run) as has_rule_in_run,
        bool_and(is_in_run) as has_every_rule_in_run,
        bool_or(is_in_run and kind = 'formula') as has_formula_in_run
    from {{ ref('int_run_rules') }}
    group by all
),

recent_datasets as (
    select datasets.dataset_id, scopes.scope
    from {{ ref('stg_datasets') }} as datasets
    inner join narrowing on datasets.delivered_ns >= epoch_ns(narrowing.delivered_since::timestamptz)
    cross join scopes
),

recent as (
    {{ dataset_partitions('recent_datasets') }}
),

placed as (
    select
        compared.*,
        coalesce(compared.source = narrowing.source, true)
        and coalesce(scopes.has_rule_in_run, true)
        -- Drift takes a history's deliveries in order, and can skip none.
        and (
            narrowing.delivered_since is null or compared.scope in ('metrics', 'history')
            or compared.partition_id in (select recent.partition_id from recent)
        ) as is_in_run,
        coalesce(scopes.has_every_rule_in_run and not narrowing.picks_rows, true) as is_run_whole,
        -- Such a run reports on the rows that it picks, whether or not they have changed.
        coalesce(scopes.has_formula_in_run and (narrowing.picks_rows or narrowing.identifier is not null), false)
            as is_narrowed
    from compared
    left join scopes on compared.scope = scopes.scope
    cross join narrowing
)

select
    placed.* exclude (is_unchanged, was_narrowed, is_in_run, is_run_whole),
    if(is_in_run, build.build_id, null) as build_id,
    is_unchanged or (is_in_run and is_run_whole) as is_checked
from placed
cross join {{ source('runtime', 'build') }} as build
where
    not is_unchanged
    or (is_in_run and (is_narrowed or (was_narrowed and is_run_whole)))
    or (is_in_run and {{ 'true' if flags.FULL_REFRESH else 'false' }})
