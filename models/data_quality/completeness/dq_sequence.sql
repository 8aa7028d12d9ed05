-- Numbers are walked in their own order, so a message that merely arrived late is no gap.
-- Blind before a session's first number and after its last, and where a restart reuses numbers.
with settings as (
    {{ rule_settings('sequence') }}
),

steps as (
    select
        settings.rule,
        settings.source,
        settings.feed,
        settings.session_date,
        numbers.*,
        lag(numbers.number) over channel_order as previous_number,
        lag(numbers.event_ns) over channel_order as previous_ns
    from {{ ref('int_sequence_numbers') }} as numbers
    inner join settings on numbers.tape_id = settings.tape_id
    where numbers.number is not null
    window channel_order as (
        partition by
            settings.rule, settings.source, settings.feed, settings.session_date, settings.lane,
            numbers.symbol, numbers.channel
        order by numbers.number, numbers.event_ns, numbers.dataset_id
    )
),

gaps as (
    select
        rule,
        source,
        feed,
        dataset_id,
        symbol,
        session_date,
        least(previous_ns, event_ns) as event_ns,
        greatest(previous_ns, event_ns) as end_ns,
        cast(number as decimal(20, 0)) - previous_number - 1 as observed,
        0 as threshold,
        concat_ws(' ', channel, number) as gap_name,
        concat(
            observed, ' lost: numbers ', previous_number + 1, ' to ', number - 1, ' of channel ' || channel
        ) as detail
    from steps
    where number > previous_number and number - 1 > previous_number
)

{{ stretch_flags('gaps', subject='gap_name') }}
