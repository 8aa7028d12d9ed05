{{ config(
    database='tapecheck', schema='internal',
    materialized='incremental', incremental_strategy='delete+insert', unique_key='partition_id'
) }}

-- A series' versions follow from what its rules read, and from which of its deliveries are held.
with holds as (
    select partition_id, sum(hash(dataset_id)) as holds_hash
    from {{ ref('int_fact_slices') }}
    semi join {{ ref('int_held_datasets') }} using (dataset_id)
    group by all
),

series as (
    select
        ledger.partition_id,
        ledger.source,
        ledger.symbol,
        hash(ledger.input_hash, ledger.build_id, holds.holds_hash) as input_hash
    from {{ ref('partition_ledger') }} as ledger
    left join holds on ledger.partition_id = holds.partition_id
    where ledger.scope = 'series'
)

select series.*, build.build_id
from series
cross join {{ source('runtime', 'build') }} as build
{% if is_incremental() %}
    anti join {{ this }} as versioned
        on series.partition_id = versioned.partition_id and series.input_hash = versioned.input_hash
{% endif %}
