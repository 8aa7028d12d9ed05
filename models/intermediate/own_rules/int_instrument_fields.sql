{{ config(materialized='view') }}

-- Of a reused ticker's listings, the latest.
select
    symbol,
    json_merge_patch(
        coalesce(extra, '{}'),
        to_json(struct_pack(asset_class, currency, exchange, tick_size, listed_on, delisted_on))
    ) as fields
from {{ ref('int_instruments') }}
qualify row_number() over (partition by symbol order by listed_on desc nulls last, source_row desc) = 1
