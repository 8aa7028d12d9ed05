{{ config(materialized='view') }}

-- Sound trades often match in every field but the id. Ids repeat across exchanges and in cancel and correction
-- records, and some feeds write 0 for none.
select
    tape_id, dataset_id, source_file, source_row, row_order, event_ns, price, size, trade_id,
    coalesce(exchange, '') as market,
    {{ quick_hash('tape_id', "coalesce(exchange, '')", 'trade_id') }} as id_hash
from {{ ref('int_trades') }}
where is_live and (trade_id >= '1' or trim(leading '0' from trade_id) != '')
