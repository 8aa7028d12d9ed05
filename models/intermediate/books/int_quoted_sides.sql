{{ config(materialized='view') }}

select
    quotes.tape_id,
    case when tapes.book = 'single' then coalesce(quotes.exchange, '') else '' end as book_id,
    divide(quotes.event_ns, tapes.bucket_ns) as bucket,
    quotes.dataset_id,
    quotes.source_file,
    quotes.source_row,
    quotes.row_order,
    quotes.event_ns,
    {{ usable_side('bid') }} as bid,
    {{ usable_side('ask') }} as ask,
    tapes.is_one_sided,
    tapes.max_mid_spread
from {{ ref('int_quotes') }} as quotes
inner join {{ ref('int_price_tapes') }} as tapes on quotes.tape_id = tapes.tape_id
