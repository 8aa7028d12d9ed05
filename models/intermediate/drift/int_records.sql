{{ config(materialized='view') }}

{% set sampled_records = 2000 %}

-- The pending part of {{ ref('stg_records') }} and {{ ref('stg_instruments') }}
with records as (
    select part_id, source_row, record_id, record
    from {{ stored_rows('records', ref('int_measured_parts')) }}
    union all
    select
        part_id,
        source_row,
        symbol as record_id,
        json_merge_patch(
            coalesce(extra, '{}'),
            to_json(struct_pack(asset_class, currency, exchange, tick_size, listed_on, delisted_on))
        ) as record
    from {{ stored_rows('instruments', ref('int_measured_parts')) }}
)

select
    parts.measured_id as dataset_id,
    parts.is_previous,
    records.*,
    hash(records.source_row) % (parts.rows // {{ sampled_records }} + 1)::ubigint = 0 as is_sampled
from records
inner join {{ ref('int_measured_parts') }} as parts on records.part_id = parts.part_id
