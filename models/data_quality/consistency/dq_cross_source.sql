-- Two recordings of one market should agree minute by minute. The flag cannot say which is wrong.
with settings as (
    {{ rule_settings('cross_source', max_count_difference='double') }}
),

differences as (
    select
        minutes.*,
        settings.rule,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        abs(minutes.trades - minutes.reference_trades) / greatest(minutes.reference_trades, 1) as observed,
        settings.max_count_difference as threshold,
        concat(minutes.trades, ' trades, against ', minutes.reference_trades, ' at ', minutes.reference_source) as detail
    from {{ ref('int_compared_minutes') }} as minutes
    inner join settings on minutes.tape_id = settings.tape_id
    where observed > threshold
)

{{ stretch_flags('differences', subject='reference_source') }}
