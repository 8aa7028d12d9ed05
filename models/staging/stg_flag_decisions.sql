with decided as (
    select unnest(flag_ids) as flag_id, decision, decision_number
    from {{ source('runtime', 'decisions') }}
)

select
    flag_id,
    case arg_max(decision, decision_number)
        when 'ack' then 'acknowledged'
        when 'dismiss' then 'dismissed'
        else 'open'
    end as status
from decided
group by flag_id
