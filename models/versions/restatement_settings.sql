{{ config(database='tapecheck', schema='internal') }}

-- The restatements table needs these even while the rule is switched off.
with parameters as (
    select symbol, name, value, false as is_own from {{ ref('rule_parameters') }}
    where rule = 'restatement'
    union all
    select symbol, name, value, true as is_own from {{ source('config', 'rule_parameters') }}
    where rule = 'restatement'
)

select
    symbol,
    arg_max(value::double, is_own) filter (where name = 'min_price_change') as min_price_change,
    arg_max(value::double, is_own) filter (where name = 'min_volume_change') as min_volume_change
from parameters
group by all
