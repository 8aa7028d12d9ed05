{#
    Grouping a long history by date is slow, and most dates come once. So dates are first counted in blocks of 64,
    with a bit for each. `rows` has series_id and session_date.
#}
{% macro repeated_blocks(rows) -%}
    select series_id, {{ date_block('session_date') }} as date_block from {{ rows }}
    group by all
    having count(*) > bit_count(bit_or(1::ubigint << ((session_date - date 'epoch') & 63)::ubigint))
{%- endmacro %}

{% macro date_block(date) -%}
    (({{ date }} - date 'epoch') >> 6)
{%- endmacro %}

{# The rows in those blocks, by default int_series' own. They include every row whose date comes twice in its series. #}
{% macro near_repeats(rows, repeats=none) -%}
(
    select dated.* from {{ rows }} as dated
    semi join {{ repeats or listed_repeats() }} as repeats
        on dated.series_id = repeats.series_id and {{ date_block('dated.session_date') }} = repeats.date_block
)
{%- endmacro %}

{% macro listed_repeats() -%}
(select series_id, unnest(repeated_blocks) as date_block from {{ ref('int_series') }} where not is_replay)
{%- endmacro %}
