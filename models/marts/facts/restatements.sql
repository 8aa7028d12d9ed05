with changes as (
    {% for feed, fact in fact_feeds().items() %}
        select
            new.source,
            '{{ feed }}' as feed,
            new.symbol,
            {{ 'new.' ~ fact.date if fact.date else 'null::date' }} as date,
            new.dbt_valid_from as valid_from,
            new.part_id,
            {% for column in fact['values'] if column in ('close', 'volume') %}
                old.{{ column }} as old_{{ column }},
                new.{{ column }} as new_{{ column }},
            {% endfor %}
            {% if 'close' in fact['values'] %}
                list_max([
                    {% for column in fact['values'] if column in ('open', 'high', 'low', 'close', 'adj_close') %}
                        {{ relative_change(column) }},
                    {% endfor %}
                ]) as price_change,
            {% endif %}
            {% if 'volume' in fact['values'] %}{{ relative_change('volume') }} as volume_change,{% endif %}
            list_filter([
                {% for column in fact['values'] %}
                    if(new.{{ column }} is distinct from old.{{ column }}, '{{ column }}', null),
                {% endfor %}
            ], lambda name: name is not null) as changed_columns
        from {{ ref(feed ~ '_snapshot') }} as new
        inner join {{ ref(feed ~ '_snapshot') }} as old on new.replaced_version_id = old.version_id
        where new.dbt_valid_to is distinct from new.dbt_valid_from
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
)

select
    changes.source,
    changes.feed,
    changes.symbol,
    changes.date,
    changes.valid_from,
    changes.old_close,
    changes.new_close,
    changes.old_volume,
    changes.new_volume,
    changes.price_change,
    changes.volume_change,
    changes.changed_columns,
    -- Rounding keeps a change of exactly the limit from passing it by a float's last digit.
    coalesce(round(changes.price_change, 12) > coalesce(own.min_price_change, defaults.min_price_change), true)
    or coalesce(round(changes.volume_change, 12) > coalesce(own.min_volume_change, defaults.min_volume_change), false)
    or list_has_any(changes.changed_columns, ['currency', 'split_ratio', 'dividend']) as is_material,
    parts.dataset_id
from changes
inner join {{ ref('stg_parts') }} as parts on changes.part_id = parts.part_id
inner join {{ ref('restatement_settings') }} as defaults on defaults.symbol is null
left join {{ ref('restatement_settings') }} as own on changes.symbol = own.symbol
