-- A cell that the user's row leaves empty keeps its default.
with rulesets as (
    select coalesce(own.ruleset, defaults.ruleset) as ruleset, coalesce(own.filter, defaults.filter) as row_filter
    from {{ ref('rulesets') }} as defaults
    full outer join {{ source('config', 'rulesets') }} as own on defaults.ruleset = own.ruleset
)

select
    settings.rule,
    settings.kind,
    settings.feed,
    settings.scope,
    rules.formula,
    rulesets.row_filter,
    if(settings.kind = 'formula', settings.parameters['identifier'], null) as identifier,
    if(settings.kind = 'formula' and settings.feed = 'records', settings.parameters['table'], null) as table_name,
    -- A built-in kind walks whole tapes and series, so it cannot be run on some rows alone.
    (narrowing.rulesets is null or coalesce(list_contains(narrowing.rulesets, rules.ruleset), false))
    and (settings.kind = 'formula' or not narrowing.picks_rows) as is_in_run
from {{ ref('int_rule_settings') }} as settings
inner join {{ ref('stg_rules') }} as rules on settings.rule = rules.rule
left join rulesets on rules.ruleset = rulesets.ruleset
cross join {{ source('runtime', 'narrowing') }} as narrowing
where settings.symbol is null
