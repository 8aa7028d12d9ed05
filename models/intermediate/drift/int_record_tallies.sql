with enumerations as (
    select dataset_id, field from {{ ref('int_record_sample') }}
    where is_enumeration
),

record_values as (
    {{ record_values() }}
)

-- The one pass over every value of every record.
select
    record_values.dataset_id,
    record_values.field,
    record_values.type,
    record_values.is_filled,
    if(enumerations.field is not null and record_values.is_filled, record_values.value, null) as code,
    case
        when not record_values.was_delivered then null
        when record_values.is_filled != record_values.was_filled then if(record_values.is_filled, 'filled', 'emptied')
        when not record_values.is_filled or record_values.value = record_values.old_value then 'unchanged'
        when record_values.type != 'number' then 'changed'
        -- 5 and 5.0 are one number.
        when
            contains(record_values.value, '.') != contains(record_values.old_value, '.')
            and try_cast(record_values.value as double) = try_cast(record_values.old_value as double) then 'unchanged'
        else 'changed'
    end as change,
    count(*) as records
from record_values
left join enumerations
    on record_values.dataset_id = enumerations.dataset_id and record_values.field = enumerations.field
group by all
