with broken as (
    select * from {{ ref('int_sequence_buckets') }}
    where not is_unbroken
),

-- The times come first, since that test is quick and leaves few rows.
numbers as (
    select * from {{ ref('int_sequence_numbers') }}
    semi join broken using (bucket_ns)
)

select
    stream_id, channel, tape_id, dataset_id, low, high, first_ns, last_ns,
    null as source_file, null as source_row, null as row_order
from {{ ref('int_sequence_buckets') }}
where is_unbroken
union all
select
    stream_id, channel, tape_id, dataset_id, number as low, number as high, event_ns as first_ns, event_ns as last_ns,
    source_file, source_row, row_order
from numbers
semi join broken using (stream_id, channel, bucket_ns)
where number is not null
