{{ config(database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='append') }}

-- Each stored file is read once, so that a change to what the codes mean reads none again.
{% set is_new = 'part_id not in (select part_id from ' ~ this ~ ')' if is_incremental() else 'true' %}
with spellings as (
    select distinct part_id, conditions, correction
    from {{ stored_rows('trades', ref('stg_parts'), is_new) }}
)

select part_id, list({ 'conditions': conditions, 'correction': correction }) as spellings
from spellings
group by part_id
