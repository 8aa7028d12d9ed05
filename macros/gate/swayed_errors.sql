{#
    The rules cannot know what the gate will hold. So each error that has just come to published rows, or has just left
    an earlier delivery, gets as dataset_ids the new deliveries that may be the cause. weighed_flags then decides.
    So does a disagreement that a third source has just settled, since that would change the best_* tables.
#}
{% macro swayed_errors(earlier, raised) -%}
{%- set columns = 'flag_id, batch_id, rule, kind, dataset_id, source, feed, symbol, session_date, subject' -%}
with old_errors as (
    select {{ columns }} from {{ earlier }}
    where severity_cap is null
),

new_errors as (
    select {{ columns }} from {{ raised }}
    where severity_cap is null
),

changes as (
    select *, false as is_dispute from new_errors
    anti join old_errors using (flag_id)
    semi join {{ passed_before() }} using (dataset_id)
    union all
    select *, kind = 'cross_source' as is_dispute from old_errors
    anti join new_errors using (flag_id)
),

newcomers as (
    select distinct
        datasets.dataset_id, datasets.source, datasets.feed, datasets.role, delivered.session_date,
        unnest([delivered.symbol, null]) as symbol
    from {{ ref('stg_datasets') }} as datasets
    inner join {{ ref('stg_file_symbols') }} as delivered using (dataset_id)
    anti join {{ judged_before() }} using (dataset_id)
    anti join {{ ref('held_references') }} using (dataset_id)
)

select changes.flag_id, list(distinct newcomers.dataset_id order by newcomers.dataset_id) as dataset_ids
from changes
inner join {{ ref('stg_rules') }} as rules on changes.rule = rules.rule
inner join {{ ref('ledger') }} as batches on changes.batch_id = batches.batch_id
inner join newcomers on changes.symbol is not distinct from newcomers.symbol
where
    case
        when changes.is_dispute and newcomers.source not in (changes.source, changes.subject)
            then
                newcomers.feed in (changes.feed, 'events')
                and coalesce(changes.session_date = newcomers.session_date, true)
        when rules.severity != 'error' or changes.kind = 'ohlc' then false
        when changes.kind = 'busted' then newcomers.feed = 'busts' and changes.source = newcomers.source
        when newcomers.feed in ('instruments', 'corporate_actions', 'halts')
            then changes.symbol is not null and (newcomers.feed = 'instruments' or batches.scope != 'dataset')
        when changes.kind = 'bounds' then false
        when batches.scope = 'series'
            then changes.feed = newcomers.feed and (changes.source = newcomers.source or newcomers.role = 'reference')
        when changes.source != newcomers.source then false
        when batches.scope = 'neighbours' then changes.feed = newcomers.feed
        else batches.scope = 'session' and changes.session_date = newcomers.session_date
    end
group by all
{%- endmacro %}
