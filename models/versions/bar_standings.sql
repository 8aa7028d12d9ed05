{{ config(
    database='tapecheck', schema='internal', materialized='incremental', incremental_strategy='append',
    pre_hook="{% if is_incremental() %}delete from {{ this }} where input_hash not in (select input_hash from {{ gated_bar_entries() }}){% endif %}"
) }}

-- Which bars stand is worked out here, once for each change to a tape, so that no reader has to sort.
{% set changed %}
    (select * from {{ gated_bar_entries() }} {% if is_incremental() %}anti join {{ this }} using (input_hash){% endif %})
{% endset %}
{% set hashed = {'event_at': 'timestamp_ns', 'bars.bar_seconds': 'bigint'} %}
{% for column in bar_values() %}{% do hashed.update({column: 'double'}) %}{% endfor %}

with entries as materialized (
    select *, row_number() over () as entry_number from {{ changed }}
),

errors as materialized (
    select distinct file_id, source_row from {{ fact_errors() }}
),

judged as (
    select
        repeats.*, entries.entry_number, entries.is_promoted, entries.delivered_ns,
        errors.file_id is not null as has_error,
        superseded.file_id is not null as is_superseded
    from ({{ repeats_among(changed) }}) as repeats
    inner join entries on {{ is_same_entry('repeats', 'entries') }}
    left join errors on repeats.file_id = errors.file_id and repeats.source_row = errors.source_row
    left join {{ ref('superseded_facts') }} as superseded
        on repeats.file_id = superseded.file_id and repeats.source_row = superseded.source_row
),

repeats as materialized (
    {{ with_standing_version('judged') }}
),

bars as (
    select
        entries.entry_number, entries.is_promoted, bars.event_at, bars.close, bars.volume,
        {{ row_hash(hashed) }} as row_hash,
        repeats.file_id is not null as is_repeated,
        coalesce(repeats.is_first, true) as is_first,
        coalesce(repeats.stands, true) as does_stand,
        errors.file_id is not null as has_error
    from {{ stored_rows('intraday_bars', changed) }} as bars
    inner join entries on {{ is_same_entry('bars', 'entries') }}
    left join errors on bars.file_id = errors.file_id and bars.source_row = errors.source_row
    left join (select file_id, source_row, is_first, stands from repeats) as repeats  -- noqa: ST05
        on bars.file_id = repeats.file_id and bars.source_row = repeats.source_row
),

-- Filters are slow on single bars, so those that fare alike are summed first.
alike as (
    select
        entry_number, is_repeated, is_first, does_stand, has_error, is_promoted,
        count(*) as rows,
        min(event_at) as first_at,
        max(event_at) as last_at,
        arg_max(close, event_at) as last_close,
        sum(row_hash) as rows_hash,
        sum(close) as close_sum,
        sum(volume) as volume
    from bars
    group by all
),

summed as materialized (
    select
        entry_number,
        bool_or(is_repeated) as has_repeats,
        sum(if(does_stand, rows, 0))::bigint as standing_rows,
        min(first_at) filter (where does_stand) as first_at,
        max(last_at) filter (where does_stand) as last_at,
        sum(if(is_clean, rows, 0))::bigint as clean_rows,
        sum(rows_hash) filter (where is_clean) as clean_hash,
        sum(rows_hash * (1 + has_error::integer)) filter (where is_first) as versions_hash,
        sum(close_sum) filter (where is_clean) as close_sum,
        sum(volume) filter (where is_clean) as volume,
        max(alike.last_at) filter (where is_clean) as last_clean_at,
        arg_max(last_close, alike.last_at) filter (where is_clean) as last_clean_close
    from (select *, does_stand and is_promoted and not has_error as is_clean from alike) as alike
    group by entry_number
),

left_out as (
    select entry_number, list(repeats.source_row order by repeats.source_row) as left_out_rows
    from repeats
    inner join summed using (entry_number)
    where not repeats.stands and repeats.event_at between summed.first_at and summed.last_at
    group by all
),

-- A delivery's last row of a bar is its word on it. One that yielded as it arrived never stood.
stood as (
    select * from repeats
    where is_promoted
    window bar as (partition by {{ tape_key() }}, event_at order by position)
    qualify
        precedence is distinct from lead(precedence) over bar
        and coalesce(
            delivered_ns <= min(delivered_ns) over (bar rows between 1 following and unbounded following), true
        )
),

paired as (
    select
        *,
        lag(struct_pack(value_hash, is_last, {{ bar_values() | join(', ') }}))
            over (partition by {{ tape_key() }}, event_at order by position) as earlier
    from stood
),

restated as (
    select
        entry_number,
        list(struct_pack(
            later.event_at,
            old_close := earlier.close, new_close := later.close,  -- noqa: RF01
            old_volume := earlier.volume, new_volume := later.volume,  -- noqa: RF01
            price_change := greatest(
                {% for price in ['open', 'high', 'low', 'close'] %}
                    {{ relative_change(price) }}{{ ',' if not loop.last }}
                {% endfor %}
            ),
            volume_change := {{ relative_change('volume') }},
            changed_columns := {{ changed_columns(bar_values()) }},
            was_unfinished := {{ was_unfinished('earlier', 'later') }}
        ) order by later.event_at) as restatements
    from paired as later
    where later.value_hash != earlier.value_hash  -- noqa: RF01
    group by all
)

select
    {{ tape_key() }}, file_id, dataset_id, path, file_number, precedence, rows, is_promoted, input_hash,
    summed.* exclude (entry_number),
    left_out.left_out_rows,
    restated.restatements
from entries
inner join summed using (entry_number)
left join left_out using (entry_number)
left join restated using (entry_number)
