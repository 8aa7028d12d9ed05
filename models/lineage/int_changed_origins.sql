{{ config(database='scratch', schema='main') }}

with stale as (
    select distinct record_id, symbol from {{ ref('int_changed_reads') }}
),

compared as (
    select
        record_id, origin_type, origin, feed, source, symbol,
        min(first_date) as first_date,
        max(last_date) as last_date,
        max(old) as old_state,
        max(new) as new_state
    from (
        select *, state as old from {{ source('runtime', 'result_origins') }}
        semi join stale using (record_id, symbol)
        union all by name
        select *, state as new from {{ ref('data_origins') }}
        inner join stale using (symbol)
        where {{ is_among('symbol', ref('int_reads_to_check')) }}
    ) as states
    group by record_id, origin_type, origin, feed, source, symbol, session_date
    having old_state is distinct from new_state
)

select
    compared.*,
    datasets.state = 'quarantined' and compared.old_state is null as was_never_used,
    case
        when compared.origin_type = 'positions' then 'config/positions.csv changed'
        when compared.origin_type = 'dismissals'
            then 'a flag of the rule ' || compared.origin || ' was dismissed or reopened'
        when compared.origin_type = 'busts' and compared.new_state is not null
            then 'trades were busted'
        when compared.origin_type != 'dataset' then 'the rule ' || compared.origin || ' now finds other errors'
        when datasets.state in ('rejected', 'quarantined')
            then concat(datasets.manifest, ' is ', datasets.state, ' (', datasets.reason, ')')
        when decisions.decision = 'release' and compared.new_state is not null
            then concat(datasets.manifest, ' was released by ', decisions.actor)
        when compared.old_state = 'quarantined' and compared.new_state = 'promoted'
            then datasets.manifest || ' now passes the gate'
        when compared.old_state is null then datasets.manifest || ' was delivered'
    end as cause
from compared
left join {{ ref('datasets') }} as datasets
    on compared.origin_type = 'dataset' and compared.origin = datasets.dataset_id
left join {{ ref('stg_dataset_decisions') }} as decisions on datasets.dataset_id = decisions.dataset_id
