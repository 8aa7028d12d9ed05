{{ config(materialized='view') }}

{% set max_fields, max_codes = 1000, 50 %}

with tallies as (
    select * replace (code ->> '$' as code) from {{ ref('int_record_tallies') }}
    union all by name
    select *, if(code is null, true, null) as is_filled from {{ ref('int_market_tallies') }}
),

-- An object that is keyed by ids would bring a field for each.
fields as (
    select dataset_id, field, coalesce(sum(records) filter (where is_filled), 0) as filled
    from tallies
    where is_filled or type is not null
    group by dataset_id, field
    qualify row_number() over (partition by dataset_id order by filled desc, field asc) <= {{ max_fields }}
),

changes as (
    select
        dataset_id,
        field,
        {% for change in ['changed', 'emptied', 'filled'] %}
            coalesce(sum(records) filter (where change = '{{ change }}'), 0) as {{ change }},
        {% endfor %}
        bool_and(type = 'boolean') filter (where is_filled) as is_boolean
    from tallies
    where type is not null or change is not null
    group by all
    -- An object's members have their own changes.
    having not coalesce(bool_and(type = 'object') filter (where is_filled), false)
),

metrics as (
    select dataset_id, field, 'fill_rate' as metric, filled / counts.rows as value, counts.rows as base
    from fields inner join {{ ref('int_id_counts') }} as counts using (dataset_id)
    union all
    select dataset_id, field, 'type:' || type as metric, sum(records) / filled as value, filled as base
    from tallies inner join fields using (dataset_id, field)
    where is_filled and type is not null
    group by dataset_id, field, type, filled
    union all
    select dataset_id, field, 'share:' || code as metric, sum(records) / filled as value, filled as base
    from tallies inner join fields using (dataset_id, field)
    where code is not null
    group by dataset_id, field, code, filled
    qualify row_number() over (partition by dataset_id, field order by sum(records) desc, code asc) <= {{ max_codes }}
    union all
    select
        dataset_id,
        field,
        unnest(['unchanged', 'changed', 'emptied', 'filled', if(is_boolean, 'flipped', null)]) as metric,
        unnest([compared - changed - emptied - filled, changed, emptied, filled, changed]) / compared as value,
        compared as base
    from changes
    semi join fields using (dataset_id, field)
    inner join {{ ref('int_id_counts') }} using (dataset_id)
    where compared > 0
    union all
    select
        dataset_id, field, unnest([
            { metric: 'median', value: median, base: numbers },
            ('typical_size', typical_size, numbers),
            ('typical_change', typical_change, changes),
            ('rescaled', rescaled, ratios),
            {% for share in [10, 50, 90] %}
                ('raw_change_p{{ share }}', raw_changes[{{ loop.index }}], changes),
                ('relative_change_p{{ share }}', relative_changes[{{ loop.index }}], changes),
                ('fields_filled_p{{ share }}', fields_filled[{{ loop.index }}], null),
            {% endfor %}
            ('mean_length', mean_length, lists),
            ('mean_growth', mean_growth, growths),
            ('grown', grown, growths),
            ('shrunk', shrunk, growths)
        ], recursive := true)
    from {{ ref('int_record_sample') }}
    left join fields using (dataset_id, field)
    where fields.filled is not null or field = ''
)

select * from metrics
where metric is not null and isfinite(value)
