{{ config(schema='main', materialized='incremental', incremental_strategy='append', contract={'enforced': true}) }}

select build_id, make_timestamp_ns(now_ns)::timestamp as published_at, code_hash
from {{ source('runtime', 'build') }}
