{# What makes a fact of each feed: the date and name that, with source and symbol, are its key; and its values. #}
{% macro fact_feeds() %}
    {{ return({
        'daily_bars': {
            'date': 'date',
            'values': [
                'open', 'high', 'low', 'close', 'volume', 'adj_close', 'currency', 'exchange', 'split_ratio',
                'dividend', 'adjustment', 'extra',
            ],
        },
        'closes': {'date': 'date', 'values': ['close']},
        'corporate_actions': {
            'date': 'ex_date',
            'name': action_name(),
            'values': ['action', 'new_shares', 'old_shares', 'amount', 'new_symbol'],
        },
        'instruments': {
            'values': ['asset_class', 'currency', 'exchange', 'tick_size', 'listed_on', 'delisted_on', 'extra'],
        },
    }) }}
{% endmacro %}

{# A regular and a special dividend can share an ex-date. They are told apart by their size. #}
{% macro action_name() -%}
    concat(action, nullif(dense_rank() over (
        partition by dataset_id, symbol, ex_date, action order by if(action = 'dividend', amount, 0)
    ), 1))
{%- endmacro %}

{# The rows of one feed that some slices of int_fact_slices hold, each with its slice's columns. #}
{% macro sliced_facts(feed, slices) -%}
    -- A part of {{ ref('stg_' ~ feed) }}
    select
        facts.*,
        slices.* exclude (part_id, path, dataset_id, symbol, rows, row_order_base),
        slices.row_order_base + facts.source_row as row_order
    from {{ stored_rows(feed, slices) }} as facts
    inner join {{ slices }} as slices on facts.part_id = slices.part_id and facts.symbol is not distinct from slices.symbol
    where slices.feed = '{{ feed }}'
{%- endmacro %}

{# The same for all four feeds, with the key in common columns and the values as one hash. #}
{% macro keyed_facts(slices, columns) -%}
    {% for feed, fact in fact_feeds().items() %}
        select
            {{ columns }},
            {{ fact.get('date', "date 'epoch'") }} as fact_date,
            {{ fact.get('name', "''") }} as fact_name,
            hash({{ fact['values'] | join(', ') }}) as value_hash
        from ({{ sliced_facts(feed, slices) }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}
