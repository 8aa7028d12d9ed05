{{ config(database='tapecheck', schema='internal') }}

with listed as (
    select symbol, halted_at::timestamptz_ns as halted_at, resumed_at::timestamptz_ns as resumed_at, reason, 0 as precedence
    from {{ ref('halts') }}
    union all
    select symbol, halted_at::timestamptz_ns as halted_at, resumed_at::timestamptz_ns as resumed_at, reason, 2 ^ 62 as precedence
    from {{ source('config', 'halts') }}
),

known as (
    select symbol, epoch_ns(halted_at) as halted_ns, epoch_ns(resumed_at) as resumed_ns, reason, precedence
    from listed
    union all
    select
        halts.symbol,
        epoch_ns(halts.halted_at) as halted_ns,
        epoch_ns(halts.resumed_at) as resumed_ns,
        halts.reason,
        datasets.delivery_order as precedence
    from {{ ref('stg_halts') }} as halts
    inner join {{ ref('stg_datasets') }} as datasets on halts.dataset_id = datasets.dataset_id
    where datasets.load_state = 'loaded'
)

-- Lists repeat a halt, first without its resume time and later with it.
select symbol, halted_ns, resumed_ns, reason
from known
qualify row_number() over (
    partition by symbol, halted_ns order by resumed_ns is null, precedence desc, resumed_ns desc, reason
) = 1
