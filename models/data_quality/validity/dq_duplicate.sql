-- Only an id proves a duplicate. The first copy stands.
with settings as (
    {{ rule_settings('duplicate') }}
),

copies as (
    select
        ticks.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        ticks.copy_number as observed,
        1 as threshold,
        concat(
            ticks.name,
            if(ticks.is_exact, ' was already recorded', ' has the id of an earlier one at another price or size')
        ) as detail
    from {{ ref('int_repeated_ticks') }} as ticks
    inner join settings on ticks.tape_id = settings.tape_id
)

-- Where two different trades share an id, either may be the true one, or both.
{{ row_flags('copies', severity_cap="if(is_exact, null, 'warning')") }}
union all
select * from {{ ref('int_daily_duplicate_flags') }}
