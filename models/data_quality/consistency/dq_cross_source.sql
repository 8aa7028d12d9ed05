-- Two recordings of one market should agree minute by minute. The flag cannot say which is wrong.
with settings as (
    {{ rule_settings(
        'cross_source', max_count_difference='double', max_volume_difference='double', max_price_difference='double'
    ) }}
),

differences as (
    select
        minutes.*,
        settings.rule, settings.source, settings.feed, settings.symbol, settings.session_date,
        settings.max_count_difference, settings.max_volume_difference, settings.max_price_difference,
        abs(trades - reference_trades) / greatest(reference_trades, 1) as count_difference,
        abs(volume - reference_volume) / nullif(reference_volume, 0) as volume_difference,
        greatest(abs(high - reference_high), abs(low - reference_low))
        / nullif(greatest(abs(reference_high), abs(reference_low)), 0) as price_difference
    from {{ ref('int_compared_minutes') }} as minutes
    inner join settings on minutes.tape_id = settings.tape_id
),

-- A lost trade takes volume and perhaps a price with it, so a minute is flagged for its first difference.
first_differences as (
    select
        *,
        case
            when count_difference > max_count_difference then 'count'
            when volume_difference > max_volume_difference then 'volume'
            when price_difference > max_price_difference then 'price'
        end as measure
    from differences
),

disagreements as (
    select
        *,
        case measure when 'count' then count_difference when 'volume' then volume_difference else price_difference end
            as observed,
        case measure
            when 'count' then max_count_difference when 'volume' then max_volume_difference else max_price_difference
        end as threshold,
        case measure
            when 'count' then printf('%d trades, against %d', trades, reference_trades)
            when 'volume' then {{ printf('volume %.10g, against %.10g', 'volume', 'reference_volume') }}
            else {{ printf(
                'prices %.8g to %.8g, against %.8g to %.8g', 'low', 'high', 'reference_low', 'reference_high'
            ) }}
        end || ' at ' || reference_source as detail
    from first_differences
    where measure is not null
)

{{ stretch_flags('disagreements', subject='reference_source') }}
union all
select * from {{ ref('int_daily_cross_source_flags') }}
