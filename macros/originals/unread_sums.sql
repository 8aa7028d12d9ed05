{#
    tick_versions and bar_standings sum the rows of a session again when its errors or its states change. Under
    `keep: flags` that takes the originals. A session that waits for them keeps its sums. One whose originals are lost
    gets versions that differ from all before, so that what was built on it shows as stale. Both are tried again.
#}
{% macro summing_models() %}
    {{ return({'tick_versions': 'source, feed, session_date', 'bar_standings': tape_key()}) }}
{% endmacro %}

{% macro unread_entries() -%}
scratch.main.{{ model.name }}__unread
{%- endmacro %}

{# Leaves in unread_entries the entries whose sums are due and cannot be had, each with its session's fault. #}
{% macro bring_back_for_sums() -%}
    create or replace table {{ unread_entries() }} as
    with due as materialized (
        select *, input_hash as job_id, false as is_urgent, false as is_optional
        from {{ tick_inputs() if model.name == 'tick_versions' else gated_bar_entries() }}
        {% if is_incremental() %}anti join {{ this }} using (input_hash){% endif %}
    ),

    absent as ({{ bring_back('(from due where dataset_id in ' ~ unkept_datasets() ~ ')') }})

    select due.*, faults.fault
    from due
    inner join (
        select input_hash, min(fault) as fault from due inner join absent using (dataset_id)
        group by all
    ) as faults using (input_hash)
{%- endmacro %}

{% macro is_same_sum() -%}
    {%- for column in summing_models()[model.name].split(', ') -%}
        {{ ' and ' if not loop.first }}
        {%- if column == 'feed' -%}
            ends_with(sums.table_name, unread.feed)
        {%- else -%}
            sums.{{ column }} is not distinct from unread.{{ column }}
        {%- endif -%}
    {%- endfor -%}
{%- endmacro %}

{# The model takes sums under the new hash for done. #}
{% macro spare_unread_sums() %}
    {%- if lacks_rows() and is_incremental() -%}
    update {{ this }} as sums set input_hash = unread.input_hash
    from (select distinct {{ summing_models()[model.name] }}, input_hash from {{ unread_entries() }}) as unread
    where {{ is_same_sum() }}
    {%- endif -%}
{% endmacro %}

{% macro settle_unread_sums() %}
    {%- set unchecked = source('last_build', 'unchecked') -%}
    {%- if lacks_rows() -%}
    {{ mark_lost_ticks() if model.name == 'tick_versions' else mark_lost_bars() }};

    update {{ this }} set input_hash = hash(input_hash) where input_hash in (select input_hash from {{ unread_entries() }});

    insert into {{ unchecked }} by name
    select distinct
        dataset_id, 'versions' as scope, false as is_new, fault is null as is_waiting,
        coalesce(fault, {{ waits_its_turn() }}) as reason
    from {{ unread_entries() }}
    {%- endif -%}
{% endmacro %}

{% macro mark_lost_ticks() -%}
    create or replace table scratch.main.lost_versions as
    with lost as (
        select
            views.prefix || lost.feed as table_name, lost.source, tapes.symbol, lost.session_date, lost.input_hash,
            {{ as_version('lost.input_hash') }} as version,
            list(distinct lost.dataset_id order by lost.dataset_id) as dataset_ids
        from {{ unread_entries() }} as lost
        inner join {{ ref('gated_symbols') }} as tapes on lost.file_id = tapes.file_id and tapes.state != 'superseded'
        inner join (values ('all_'), ('clean_')) as views (prefix) on views.prefix = 'all_' or tapes.state = 'promoted'
        where lost.fault is not null
        group by all
    )

    select lost.*, earlier.mean_price, earlier.volume
    from lost
    left join {{ this }} as earlier
        on lost.input_hash = earlier.input_hash and lost.symbol = earlier.symbol and ends_with(earlier.table_name, 'trades')
    qualify row_number() over (
        partition by lost.table_name, lost.input_hash, lost.symbol order by earlier.table_name != lost.table_name
    ) = 1;

    delete from {{ this }} where input_hash in (select input_hash from {{ unread_entries() }} where fault is not null);
    insert into {{ this }} by name from scratch.main.lost_versions
{%- endmacro %}

{% macro mark_lost_bars() -%}
    delete from {{ this }} as sums
    where input_hash in (select input_hash from {{ unread_entries() }} where fault is not null)
        and not exists (from {{ unread_entries() }} as lost where {{ is_same_entry('sums', 'lost') }});

    update {{ this }} as sums
    set
        is_promoted = lost.is_promoted,
        clean_rows = case when not lost.is_promoted then 0 when sums.is_promoted then clean_rows else standing_rows end,
        clean_hash = if(lost.is_promoted, lost.input_hash, null),
        versions_hash = lost.input_hash
    from {{ unread_entries() }} as lost
    where lost.fault is not null and {{ is_same_entry('sums', 'lost') }}
{%- endmacro %}
