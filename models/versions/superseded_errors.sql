{{ config(database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='replace_pending') }}

-- A superseded fact leaves triage, but as-of answers must still say that it was wrong.
select distinct superseded.partition_id, superseded.dataset_id, superseded.part_id, superseded.source_row
from {{ ref('int_placed_flags') }} as flags
inner join {{ ref('superseded_facts') }} as superseded
    on flags.superseded_part_id = superseded.part_id and flags.source_row = superseded.source_row
semi join {{ ref('int_pending_partitions') }} using (partition_id)
where flags.is_error
