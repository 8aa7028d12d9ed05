{{ config(
    materialized='incremental', incremental_strategy='append',
    pre_hook="{% if is_incremental() %}delete from {{ this }} where part_id not in (select part_id from {{ ref('stg_parts') }}){% endif %}"
) }}

-- A part never changes, so its slices are listed once.
with parts as (
    select * from {{ ref('stg_parts') }}
    {% if is_incremental() %}anti join {{ this }} using (part_id){% endif %}
),

listed as (
    select unnest(slices, recursive := true)
    from {{ ref('deliveries') }}
    semi join parts using (dataset_id)
)

select
    listed.part_id,
    parts.dataset_id,
    parts.source,
    parts.feed,
    parts.session_date,
    listed.symbol,
    listed.rows,
    listed.first_ns,
    listed.last_ns
from listed
inner join parts on listed.part_id = parts.part_id
