{{ config(materialized='view') }}

-- A wide quote has no middle worth judging. If it is nowhere near the day's prices, its nearer side stands in.
select
    quotes.tape_id,
    divide(quotes.bucket, tapes.merged_buckets) as bucket,
    quotes.event_ns,
    quotes.row_order,
    quotes.source_row,
    quotes.mid,
    case
        when quotes.mid is not null then null
        when quotes.bid > tapes.far_above and quotes.bid <= quotes.ask and quotes.bid > 0 then quotes.bid
        when quotes.ask < tapes.far_below and quotes.bid <= quotes.ask and quotes.bid > 0 then quotes.ask
    end as far_side,
    tapes.has_far_quotes
from {{ ref('int_books') }} as quotes
inner join {{ ref('int_spike_tapes') }} as tapes on quotes.tape_id = tapes.tape_id
