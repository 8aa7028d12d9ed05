-- Ten seconds of a channel whose numbers add up to an unbroken run need no sorting.
select
    stream_id,
    channel,
    bucket_ns,
    dataset_id,
    min(tape_id) as tape_id,
    min(number) as low,
    max(number) as high,
    min(event_ns) as first_ns,
    max(event_ns) as last_ns,
    count(*) over (partition by stream_id, channel, bucket_ns) = 1
    and count(*) - 1 = cast(max(number) as decimal(20, 0)) - min(number)
    and 2 * sum(number) = count(*) * (cast(max(number) as decimal(20, 0)) + min(number)) as is_unbroken
from {{ ref('int_sequence_numbers') }}
where number is not null
group by stream_id, channel, bucket_ns, dataset_id
