{{ config(database='scratch', schema='main') }}

with invalid_rules as (
    select blind_spots.dataset_id, blind_spots.rule, min(blind_spots.reason) as reason
    from {{ ref('stored_blind_spots') }} as blind_spots
    inner join {{ ref('stg_rules') }} as rules on blind_spots.rule = rules.rule
    where blind_spots.outcome is not null and rules.severity = 'error'
    group by all
),

holds as (
    select dataset_id, concat('It waits for the invalid error rule ', rule, ' to be mended (', reason, ')') as reason
    from invalid_rules
    union all
    select distinct dataset_id, 'A narrowed run left it unchecked. Run a whole build' as reason
    from {{ ref('int_unchecked') }}
)

-- Only new deliveries wait: a typo never empties canonical storage.
select holds.*
from holds
anti join {{ last_built(source('last_published', 'datasets'), dataset_id='text', state='text') }} as earlier
    on holds.dataset_id = earlier.dataset_id and earlier.state in ('promoted', 'validated')
