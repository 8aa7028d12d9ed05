-- A symbol that no instruments delivery knows is misspelt, unmapped or new.
with slices as (
    select source, feed, dataset_id, symbol, session_date, first_ns, last_ns, rows
    from {{ ref('int_tick_slices') }}
    where superseded_by is null
    union all
    -- A history that is sent again every night is judged once.
    select
        slices.source, slices.feed, slices.dataset_id, slices.symbol, null as session_date,
        slices.first_ns, slices.last_ns, slices.rows
    from {{ ref('stg_slices') }} as slices
    inner join {{ ref('stg_datasets') }} as datasets on slices.dataset_id = datasets.dataset_id
    anti join {{ ref('int_supersessions') }} as pairs on slices.dataset_id = pairs.older_id
    where slices.feed in ('daily_bars', 'closes')
    qualify datasets.delivery_order
        = min(datasets.delivery_order) over (partition by slices.source, slices.feed, slices.symbol)
),

unlisted as (
    select
        slices.source,
        slices.feed,
        slices.dataset_id,
        slices.symbol,
        coalesce(slices.session_date, make_timestamp_ns(max(slices.last_ns))::date) as session_date,
        min(slices.first_ns) as event_ns,
        max(slices.last_ns) as end_ns,
        sum(slices.rows) as observed,
        0 as threshold,
        case
            when instruments.symbol is null then concat(slices.symbol, ' is not among the delivered instruments')
            when slices.session_date < instruments.listed_on
                then concat(slices.symbol, ' is not listed until ', instruments.listed_on)
            when slices.session_date > instruments.delisted_on
                then concat(slices.symbol, ' was delisted on ', instruments.delisted_on)
        end as detail
    from slices
    left join {{ ref('int_instruments') }} as instruments on slices.symbol = instruments.symbol
    where slices.symbol is not null and detail is not null and exists (select 1 from {{ ref('int_instruments') }})
    group by slices.source, slices.feed, slices.dataset_id, slices.symbol, slices.session_date, detail
),

unknown_symbols as (
    {{ rule_settings('unknown_symbol', 'unlisted') }}
)

{{ stretch_flags('unknown_symbols') }}
