{{ config(database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='append') }}

-- Each stored file is read once, so that a change to what the codes mean reads none again.
{% set new_files %}
    (select * from {{ ref('stg_files') }} {% if is_incremental() %}anti join {{ this }} using (file_id){% endif %})
{% endset %}
{% set spellings %}select distinct file_id, conditions, correction from {{ stored_rows('trades', new_files) }}{% endset %}
with spellings as (
    {{ summed_by_tasks(spellings) }}
)

select file_id, list({ 'conditions': conditions, 'correction': correction }) as spellings
from spellings
group by file_id
