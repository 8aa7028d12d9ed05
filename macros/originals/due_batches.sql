{#
    After the ledger, brings back the rows that its due batches read. A batch that cannot have them is not checked: it
    keeps its flags, stays due, and is listed in internal.unchecked.
#}
{% macro await_originals() %}
    {%- set unchecked = source('last_build', 'unchecked') -%}
    {%- if is_lake_hook_due() -%}
    create or replace table scratch.main.batch_needs as {{ batch_needs() }};

    create or replace table scratch.main.absent_originals as
    {{ bring_back('(from scratch.main.batch_needs where dataset_id in ' ~ unkept_datasets() ~ ')') }};

    create or replace table scratch.main.put_off as
    select job_id as batch_id, scope, source, session_date, min(fault) filter (not is_optional) as fault
    from scratch.main.batch_needs
    inner join scratch.main.absent_originals using (dataset_id)
    -- The metrics of a delivery's rows stand, with or without the rows.
    where fault is null or not is_optional or scope = 'metrics'
    group by all;

    delete from {{ unchecked }};
    insert into {{ unchecked }} by name
    select distinct
        needs.dataset_id, put_off.batch_id, put_off.scope, needs.is_new, put_off.fault is null as is_waiting,
        coalesce(put_off.fault, {{ waits_its_turn() }}) as reason
    from scratch.main.put_off
    inner join scratch.main.batch_needs as needs on put_off.batch_id = needs.job_id and needs.is_own
    where put_off.scope != 'metrics' or put_off.fault is null;

    update {{ this }} set build_id = null, is_checked = batch_id not in (select batch_id from {{ unchecked }})
    where batch_id in (select batch_id from scratch.main.put_off);

    -- These have run on summaries or metrics that are out of date, so they run again.
    update {{ this }} as ledger set is_checked = false
    where ledger.batch_id in (select batch_id from {{ due_batches_of(this) }}) and exists (
        from scratch.main.put_off
        where put_off.source = ledger.source and case ledger.scope
            when 'neighbours' then put_off.scope = 'session' and put_off.session_date
                between ledger.session_date - {{ neighbour_days().before }} and ledger.session_date + {{ neighbour_days().after }}
            when 'history' then put_off.scope = 'metrics' and put_off.fault is null
        end
    );

    update {{ ref('stg_files') }} set is_lost = true
    where not is_kept and dataset_id in (select dataset_id from scratch.main.absent_originals where fault is not null)
    {%- elif in_home() -%}
    delete from {{ unchecked }}
    {%- endif -%}
{% endmacro %}

{% macro due_batches_of(ledger) -%}
(from {{ ledger }} where build_id = (select build.build_id from {{ source('runtime', 'build') }} as build))
{%- endmacro %}

{# Each due batch, as job_id, with the datasets whose ticks or bars it reads. #}
{% macro batch_needs() -%}
with due as {{ due_batches_of(this) }},

standing as not materialized (
    select ticks.dataset_id, ticks.file_id, ticks.source, ticks.feed, ticks.symbol, ticks.session_date, role, venue
    from {{ ref('tick_index') }} as ticks
    inner join {{ ref('stg_datasets') }} using (dataset_id)
    where ticks.superseded_by is null
),

-- A file is new until its session has been checked with it.
tapes as (
    select
        due.batch_id, standing.*,
        file_id not in (
            select file_id from {{ last_built(source('last_build', 'gated_symbols'), file_id='bigint') }}
            where file_id is not null
        ) or (dataset_id, due.batch_id) in (
            select (dataset_id, batch_id) from {{ source('last_build', 'unchecked') }} where is_new
        ) as is_new
    from standing
    inner join (select batch_id, source, session_date from due where scope = 'session') as due using (source, session_date)
),

sessions as (
    select batch_id, dataset_id, bool_or(is_new) as is_new from tapes
    group by all
),

-- A session goes on without another source that is lost, unless that would clear the flags which that source raised.
witnesses as (
    select distinct
        tapes.batch_id, others.dataset_id,
        tapes.batch_id in (select batch_id from sessions where is_new) or (tapes.batch_id, others.source) not in (
            select (batch_id, subject)
            from {{ last_built(source('last_build', 'stored_flags'), batch_id='text', kind='text', subject='text') }}
            where kind = 'cross_source'
        ) as is_optional
    from tapes
    inner join standing as others using (feed, symbol, session_date)
    where
        tapes.feed in ('trades', 'intraday_bars') and tapes.role = 'primary' and tapes.source != others.source
        and (others.role = 'reference' or (tapes.feed = 'trades' and tapes.venue = others.venue))
),

-- Users' SQL reads a delivery's rows, as do drift's metrics and the rules on deeper levels.
written as (
    select distinct datasets.dataset_id, settings.scope
    from {{ ref('stg_datasets') }} as datasets
    inner join {{ ref('input_settings') }} as settings on {{ applies_to('settings', 'datasets') }}
    where
        coalesce(settings.formula, settings.row_filter) is not null and settings.is_in_run
        and settings.scope in ('dataset', 'neighbours') and datasets.dataset_id in (select dataset_id from standing)
),

needs as (
    select *, true as is_own from sessions
    union all by name
    select *, false as is_own from witnesses
    union all by name
    select distinct batch_id, dataset_id, true as is_own from ({{ dataset_batches('written') }})
    union all by name
    select
        due.batch_id, dataset_id, true as is_own,
        due.scope = 'dataset' and dataset_id not in (select dataset_id from standing) as is_optional
    from due
    inner join {{ ref('stg_datasets') }} as datasets using (dataset_id)
    where due.scope = 'metrics' or (due.scope = 'dataset' and datasets.has_levels)
),

first_sessions as (
    select dataset_id, min(session_date) as session_date from {{ ref('tick_index') }}
    group by all
)

select
    due.batch_id as job_id, due.scope, due.source,
    coalesce(due.session_date, first_sessions.session_date) as session_date,
    needs.dataset_id, needs.is_own,
    needs.is_optional is true as is_optional,
    needs.is_new is true as is_new,
    bool_or(needs.is_new is true) over (partition by due.batch_id) as is_urgent
from needs
inner join due using (batch_id)
left join first_sessions on needs.dataset_id = first_sessions.dataset_id
{%- endmacro %}

{# A check that was put off has not passed. The neighbours of a session never checked have no summary to compare. #}
{% macro say_unchecked() %}
    {%- if is_lake_hook_due() -%}
    update {{ this }} as results
    set outcome = if(outcome = 'passed', 'not_evaluated', outcome), rows_checked = 0, message = put_off.message
    from (
        select dataset_id, checks.rule, min(unchecked.reason) || '. Any earlier flags stand' as message
        from {{ source('last_build', 'unchecked') }} as unchecked
        inner join {{ ref('checks') }} as checks using (dataset_id)
        where checks.scope = unchecked.scope or (unchecked.is_new and checks.scope = 'neighbours')
        group by all
    ) as put_off
    where results.dataset_id = put_off.dataset_id and results.rule = put_off.rule
    {%- endif -%}
{% endmacro %}

{# Rows that no rule has seen are not promoted, unless someone releases them. #}
{% macro hold_unchecked() %}
    {%- if is_lake_hook_due() -%}
    insert into {{ this }} by name
    select
        dataset_id,
        concat(
            'It cannot be checked without the rest of its session. ', min(reason),
            '. Put those back, or reject that dataset'
        ) as reason,
        true as is_by_symbol,
        true as is_held
    from {{ source('last_build', 'unchecked') }}
    anti join (from {{ ref('stg_dataset_decisions') }} where decision = 'release') using (dataset_id)
    where is_new
    group by dataset_id
    {%- endif -%}
{% endmacro %}
