{#
    Each stretch of dates in which a ticker meant one security. Stretches that renames join share a
    `security`, and `new_symbol` is the ticker that took over. A ticker that never ended has no row here.
#}
{% macro listing_spans(actions, instruments) -%}
    with recursive ends as (
        select symbol, last_date, max(new_symbol) as new_symbol
        from ({{ listing_ends(actions, instruments) }})
        where last_date is not null
        group by all
    ),

    spans as (
        select *, lag(last_date + 1, 1, date '0001-01-01') over (partition by symbol order by last_date) as first_date
        from (
            select * from ends
            union
            select unnest([symbol, new_symbol]), date '9999-12-31', null from ends
        )
        where symbol is not null
    ),

    -- From each last ticker back through the earlier ones. Dates only fall, so it ends.
    chains as (
        select *, symbol as latest_symbol, first_date as latest_first_date from spans
        where new_symbol is null
        union all
        select spans.*, chains.latest_symbol, chains.latest_first_date
        from spans
        inner join chains
            on spans.new_symbol = chains.symbol and spans.last_date + 1 between chains.first_date and chains.last_date
    )

    select symbol, first_date, last_date, new_symbol, (latest_symbol, latest_first_date) as security
    from chains
{%- endmacro %}

{# The rows of `relation` with the security that their symbol meant on their `date`. It reads the CTE `spans`. #}
{% macro with_security(relation, date) -%}
    select dated.*, coalesce(spans.security, (dated.symbol, date '0001-01-01')) as security
    from {{ relation }} as dated
    left join spans on dated.symbol = spans.symbol and dated.{{ date }} between spans.first_date and spans.last_date
{%- endmacro %}
