{#
    The rows of `compared` whose metric has left its baseline. It must move by k of its own robust deviations,
    by k of the deviations that chance gives a sample of this size, and by enough to matter.
#}
{% macro drift_departures(compared) -%}
    with judged as (
        select
            *,
            scores[2] as usual_score,
            new_score - usual_score as move,
            feed not in ('records', 'instruments') as is_market,
            -- The middle 60% of a normal spans 1.68 deviations. No market trades alike for two days.
            greatest(
                (scores[3] - scores[1]) / 1.68,
                if(scale = 'size' and feed in ('events', 'trades', 'quotes'), 0.05, 0)
            )
            -- A few deliveries understate the spread. A collapse needs less proof.
            * (1 + 6 / history) * if(scale = 'size' and move < -ln(4), 0.5, 1) as spread,
            case scale
                when 'size' then 1 / sqrt(1 + usual)
                when 'magnitude' then 2.5 / sqrt(new_base)
                else 0.5 / sqrt(new_base)
            end as chance,
            case scale
                when 'size' then [ln(1 + min_size_change), ln(1 + gross_size_change)]
                when 'magnitude' then [ln(greatest(min_factor, 1)), ln(greatest(gross_factor, 1))]
                else [min_share_shift, gross_share_shift]
            end as changes,
            -- A tape's mix of sides and venues swings with the market.
            is_market and measure in ('share', 'new_value_share') as is_market_mix,
            greatest(k * spread, k * chance, changes[if(is_market_mix, 2, 1)]) as tolerance
        from {{ compared }}
        inner join {{ ref('int_drift_starts') }} using (rule, history_id)
        inner join {{ ref('drift_measures') }} using (measure)
        -- A few revisions can be of any size.
        where history >= min_history and (measure != 'typical_change' or new_base >= 30)
    )

    select
        *,
        can_be_gross and not is_market_mix and abs(move) >= changes[2] as is_gross,
        if(
            scale in ('size', 'magnitude'),
            usual * exp(sign(move) * least(tolerance, 700)),
            sin(usual_score + sign(move) * tolerance) ^ 2
        ) as "limit"
    from judged
    where
        -- A release accepts the level that it was given for.
        least(abs(move), abs(new_score - released_score)) > tolerance
        and not list_contains([trim(name) for name in split(coalesce(ignore_fields, ''), ',') if name != ''], field)
        -- A busy day is no defect, nor is the end of a fault.
        and not (move > 0 and is_market and scale = 'size')
        and not (is_change and list_has_any(moved_fields, ['', field]))
        and not (measure = 'new_field_fill_rate' and moved_fields != [])
        -- What is new is reported once, by new_field_fill_rate or new_value_share.
        and not (is_sparse and usual = 0)
{%- endmacro %}

{# A metric's level as a person would write it. The row has the column `scale`. #}
{% macro drift_figure(level) -%}
    case
        when scale = 'size' or (scale = 'magnitude' and {{ level }} between 1000 and 1e15)
            then format('{:,}', round({{ level }})::bigint)
        when scale = 'magnitude' and measure != 'typical_change' then format('{:.3g}', {{ level }})
        when {{ level }} < 0.095 then format('{:.2g}%', 100 * {{ level }})
        else format('{:.0f}%', 100 * {{ level }})
    end
{%- endmacro %}
