with recursive delivered as (
    select
        file_id, dataset_id, source, feed, symbol, session_date, rows, first_ns, last_ns, superseded_by, superseded_ns,
        bar_seconds, overlaps_dataset_id is not null as is_overlapping, original_id is not null as is_original
    from {{ ref('tick_index') }}
    union all by name
    -- Records have no symbol-sessions, so a delivery of them is one row.
    select
        dataset_id, source, feed, readable_rows as rows, superseded_by,
        superseded_by is not null and dataset_id not in {{ judged_before() }} as is_original
    from {{ ref('input_datasets') }}
    where feed = 'records'
),

holds as (
    select * from {{ ref('int_holds') }}
    where is_held
),

earlier as (
    select dataset_id, file_id, symbol, session_date, bar_seconds, has_passed as had_passed
    from {{ last_built(
        source('last_build', 'gated_symbols'), dataset_id='text', file_id='bigint', symbol='text', session_date='date',
        bar_seconds='bigint', has_passed='boolean'
    ) }}
),

heirs as (
    select older_id, newer_id from {{ ref('supersessions') }}
    union
    select heirs.older_id, pairs.newer_id
    from heirs
    inner join {{ ref('supersessions') }} as pairs on heirs.newer_id = pairs.older_id
),

-- What came together with its replacement is judged as it was delivered, as an earlier build would have judged it.
originals as (
    select * replace (rows - skipped_rows as standing_rows, null as superseded_by) from {{ ref('input_datasets') }}
    semi join delivered on input_datasets.dataset_id = delivered.dataset_id and delivered.is_original
),

original_flags as (
    select * replace (false as is_replaced) from {{ graded_flags() }}
    semi join originals using (dataset_id)
    where kind not in {{ witnessed_kinds() }}
),

original_faults as (
    select dataset_id, symbol, session_date
    from ({{ holds('original_flags', "(select '' as dataset_id, 0 as rows)", 'originals') }})
    where is_held
    union all
    select own.dataset_id, own.symbol, own.session_date
    from delivered as own
    inner join delivered as other using (source, feed, symbol, session_date)
    where
        own.is_original and own.dataset_id != other.dataset_id
        and own.first_ns < other.last_ns and other.first_ns < own.last_ns
        and (own.dataset_id, other.dataset_id) not in (select (heirs.older_id, heirs.newer_id) from heirs)
        and (other.dataset_id, own.dataset_id) not in (select (heirs.older_id, heirs.newer_id) from heirs)
),

weighed as (
    select
        * exclude (is_original),
        exists(
            select 1 from holds
            where {{ is_covered('holds', 'delivered') }}
        ) as is_held,
        is_original and not exists (
            select 1 from original_faults as faults
            where {{ is_covered('faults', 'delivered') }}
        ) as would_have_passed
    from delivered
),

judged as (
    select
        delivered.* exclude (is_held, would_have_passed) replace (
            if(delivered.feed = 'records', datasets.rows - datasets.skipped_rows, delivered.rows) as rows,
            coalesce(delivered.superseded_by, corrections.corrected_by) as superseded_by,
            coalesce(delivered.superseded_ns, corrections.corrected_ns) as superseded_ns
        ),
        case
            when coalesce(delivered.superseded_by, corrections.corrected_by) is not null then 'superseded'
            when delivered.is_held then 'quarantined'
            when datasets.role = 'reference' then 'validated'
            else 'promoted'
        end as state,
        if(
            state = 'superseded',
            coalesce(earlier.had_passed, delivered.would_have_passed and datasets.role = 'primary'),
            state = 'promoted'
        ) as has_passed
    from weighed as delivered
    inner join {{ ref('stg_datasets') }} as datasets on delivered.dataset_id = datasets.dataset_id
    left join {{ ref('int_corrections') }} as corrections on {{ is_same_session('delivered', 'corrections') }}
    left join earlier
        on
            delivered.dataset_id = earlier.dataset_id and delivered.file_id is not distinct from earlier.file_id
            and delivered.symbol is not distinct from earlier.symbol
            and delivered.session_date is not distinct from earlier.session_date
            and delivered.bar_seconds is not distinct from earlier.bar_seconds
),

-- Published rows stand for as long as all that was sent to replace them is held.
fallbacks as (
    select older.dataset_id, older.source, older.feed, older.symbol, older.session_date
    from judged as older
    inner join heirs on older.dataset_id = heirs.older_id
    inner join judged as newer
        on
            heirs.newer_id = newer.dataset_id and older.feed = newer.feed
            and older.symbol is not distinct from newer.symbol
            and older.session_date is not distinct from newer.session_date
    anti join {{ ref('supersessions') }} as pairs on older.dataset_id = pairs.older_id and pairs.is_whole
    anti join holds on {{ is_covered('holds', 'older') }}
    where older.state = 'superseded' and older.has_passed
    group by all
    having bool_or(newer.state = 'quarantined') and not bool_or(newer.has_passed)
)

select
    judged.* exclude (is_overlapping) replace (
        if(fallbacks.dataset_id is null, judged.state, 'promoted') as state,
        if(fallbacks.dataset_id is null, judged.superseded_ns, null) as superseded_ns
    ),
    judged.state = 'quarantined' and exists (
        select 1 from fallbacks as standing
        where
            judged.source = standing.source and judged.feed = standing.feed
            and judged.symbol is not distinct from standing.symbol and judged.session_date = standing.session_date
    ) or (judged.is_overlapping is true and not judged.has_passed and judged.state != 'validated') as is_spare
from judged
left join fallbacks on {{ is_same_session('judged', 'fallbacks') }}
