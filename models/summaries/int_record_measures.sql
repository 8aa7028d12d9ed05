{{ config(database='scratch', schema='main', meta={'feeds': ['records', 'instruments']}) }}

with records as not materialized (
    {{ measured_records() }}
),

-- Of the earlier records that share an id, the first counts. Only ids whose hashes repeat are sorted.
repeated_hashes as (
    select hash(measured_number, record_id) as id_hash from records
    where is_previous and record_id is not null
    group by all
    having count(*) > 1
),

repeats as materialized (
    select measured_number, file_id, source_row from records
    semi join repeated_hashes on hash(records.measured_number, records.record_id) = repeated_hashes.id_hash
    where is_previous
    qualify row_number() over (partition by measured_number, record_id order by file_id, source_row) > 1
),

present as not materialized (
    select * from records
    where not is_previous
),

previous as not materialized (
    select * from records
    anti join repeats using (measured_number, file_id, source_row)
    where is_previous
),

present_sample as materialized (
    select * from present
    where is_sampled
),

sampled_ids as (
    select measured_number, record_id from present_sample
),

previous_sample as (
    select * from previous
    semi join {{ few_rows('sampled_ids') }} as sampled_ids using (measured_number, record_id)
),

files as (
    select dataset_id, file_id from {{ measured_files() }}
    where not is_previous
),

-- Quantiles come from a fixed sample, which also shows which fields are enumerations. A date never is:
-- each delivery brings a new one.
sampled as (
    select
        dataset_id,
        field,
        value,
        {{ is_filled('value') }} as is_filled,
        {{ json_kind('ascii(value)') }} as type,
        if(type = 'number', try_cast(value as double), null) as number,
        number - try_cast(old_value as double) as raw_change,
        raw_change / nullif(abs(try_cast(old_value as double)), 0) as relative_change,
        abs(nullif(number, 0) / nullif(try_cast(old_value as double), 0)) as ratio,
        if(type = 'list', json_array_length(value)::bigint, null) as length,
        length - if(starts_with(old_value, '['), json_array_length(old_value)::bigint, null) as growth,
        type = 'boolean' or (type = 'text' and not regexp_matches(value, '^"\d{4}-\d\d'))
        or regexp_full_match(value, '\d') as could_be_code,
        file_id,
        source_row
    from ({{ record_values(paired_records('present_sample', 'previous_sample')) }}) as record_values
    inner join files using (file_id)
),

by_field as (
    select
        dataset_id,
        field,
        count(distinct value) filter (where is_filled) <= least(50, count(*) filter (where is_filled) / 5)
        and bool_and(could_be_code) filter (where is_filled) as is_enumeration,
        count(number) as numbers,
        median(number) as median,
        median(abs(nullif(number, 0))) as typical_size,
        count(nullif(raw_change, 0)) as changes,
        quantile_cont(nullif(raw_change, 0), [0.1, 0.5, 0.9]) as raw_changes,
        quantile_cont(nullif(relative_change, 0), [0.1, 0.5, 0.9]) as relative_changes,
        median(abs(nullif(relative_change, 0))) as typical_change,
        count(ratio) as ratios,
        avg((ratio not between 0.2 and 5)::int) as rescaled,
        count(length) as lists,
        avg(length) as mean_length,
        avg(growth) as mean_growth,
        count(growth) as growths,
        avg((growth > 0)::int) as grown,
        avg((growth < 0)::int) as shrunk
    from sampled
    group by all
),

by_record as (
    select dataset_id, count(*) filter (where is_filled) as fields_filled
    from sampled
    group by dataset_id, file_id, source_row
),

sample as materialized (
    select * from by_field  -- noqa: AM07
    union all by name
    select dataset_id, '' as field, quantile_cont(fields_filled, [0.1, 0.5, 0.9]) as fields_filled
    from by_record
    group by all
),

enumerations as (
    select files.file_id, sample.field, true as is_enumeration from sample
    inner join files on sample.dataset_id = files.dataset_id
    where sample.is_enumeration
),

-- The one pass over every value of every record. It groups by numbers, which are given their names afterwards.
counts as (
    select
        file_id,
        field,
        ascii(value) as initial,
        {{ is_filled('value') }} as is_filled,
        if(is_enumeration, value, null) as code,
        was_delivered,
        {{ is_filled('old_value') }} as was_filled,
        case
            when value = old_value then true
            -- 5 and 5.0 are one number.
            when contains(value, '.') = contains(old_value, '.') then false
            else try_cast(value as double) = try_cast(old_value as double)
        end as is_same,
        count(*) as records
    from ({{ record_values(paired_records('present', 'previous')) }}) as record_values
    left join {{ few_rows('enumerations') }} as enumerations using (file_id, field)
    group by all
),

tallies as (
    select
        dataset_id,
        field,
        {{ json_kind('initial') }} as type,
        is_filled,
        if(is_filled, code, null) as code,
        case
            when not was_delivered then null
            when is_filled != was_filled then if(is_filled, 'filled', 'emptied')
            when not is_filled or is_same then 'unchanged'
            else 'changed'
        end as change,
        sum(records)::bigint as records
    from counts
    inner join files using (file_id)
    group by all
)

select 'sample' as measure, * from sample  -- noqa: AM07
union all by name
select 'tally' as measure, * replace (code ->> '$' as code) from tallies
