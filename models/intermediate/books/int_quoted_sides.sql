{{ config(materialized='view') }}

-- A zero is an empty side, unless the instrument can trade at zero and the side has a size.
select
    quotes.tape_id,
    case when tapes.book = 'single' then coalesce(quotes.exchange, '') else '' end as book_id,
    divide(quotes.event_ns, tapes.bucket_ns) as bucket,
    quotes.dataset_id,
    quotes.source_file,
    quotes.source_row,
    quotes.row_order,
    quotes.event_ns,
    {% for side in ['bid', 'ask'] -%}
        case
            when not isfinite(quotes.{{ side }}) then null
            when quotes.{{ side }} > 0 then quotes.{{ side }}
            when tapes.is_signed and (quotes.{{ side }} < 0 or quotes.{{ side }}_size > 0) then quotes.{{ side }}
        end as {{ side }},
    {% endfor -%}
    tapes.is_one_sided
from {{ ref('int_quotes') }} as quotes
inner join {{ ref('int_price_tapes') }} as tapes on quotes.tape_id = tapes.tape_id
