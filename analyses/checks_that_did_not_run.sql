-- No flag is good news only where the rule ran.
select datasets.source, datasets.feed, checks.rule, checks.message, count(*) as datasets
from {{ ref('check_results') }} as checks
inner join {{ ref('datasets') }} as datasets on checks.dataset_id = datasets.dataset_id
where checks.outcome in ('not_evaluated', 'rule_invalid', 'ruleset_invalid')
group by all
order by all
