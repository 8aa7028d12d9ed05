-- An action counts once, however many deliveries and sources list it.
with actions as (
    select *, {{ action_name() }} as action_name
    from ({{ sliced_facts('corporate_actions', ref('int_fact_slices')) }})
    where voided_by is null and symbol is not null and ex_date is not null
),

withdrawn as (
    select dataset_id, symbol from {{ ref('int_superseding_slices') }}
    where feed = 'corporate_actions' and covers_every_date
)

select source, dataset_id, source_file, source_row, symbol, ex_date, action, new_shares, old_shares, amount, new_symbol
from actions
anti join withdrawn using (dataset_id, symbol)
qualify row_number() over (partition by symbol, ex_date, action_name order by role = 'reference', row_order desc) = 1
