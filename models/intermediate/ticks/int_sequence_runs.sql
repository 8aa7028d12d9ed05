-- Ten seconds of a channel whose numbers add up to an unbroken run need no sorting: they stand as one row.
with numbers as (
    select * from {{ ref('int_sequence_numbers') }}
    where number is not null
),

buckets as (
    select
        stream_id,
        channel,
        bucket_ns,
        min(tape_id) as tape_id,
        min(dataset_id) as dataset_id,
        min(number) as low,
        max(number) as high,
        min(event_ns) as first_ns,
        max(event_ns) as last_ns,
        min(dataset_id) = max(dataset_id)
        and count(*) - 1 = cast(max(number) as decimal(20, 0)) - min(number)
        and 2 * sum(number) = count(*) * (cast(max(number) as decimal(20, 0)) + min(number)) as is_unbroken
    from numbers
    group by stream_id, channel, bucket_ns
)

select
    stream_id, channel, tape_id, dataset_id, low, high, first_ns, last_ns,
    null as source_file, null as source_row, null as row_order
from buckets
where is_unbroken
union all
select
    numbers.stream_id, numbers.channel, numbers.tape_id, numbers.dataset_id,
    numbers.number as low, numbers.number as high, numbers.event_ns as first_ns, numbers.event_ns as last_ns,
    numbers.source_file, numbers.source_row, numbers.row_order
from numbers
inner join buckets
    on numbers.stream_id = buckets.stream_id
        and numbers.channel = buckets.channel
        and numbers.bucket_ns = buckets.bucket_ns
where not buckets.is_unbroken
