{{ config(schema='main', contract={'enforced': true}) }}

select
    name as result,
    * exclude (name, recorded_at, is_forgotten),
    recorded_at::timestamptz::timestamp as recorded_at
from {{ source('runtime', 'results') }}
order by name
