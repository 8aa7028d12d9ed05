{#
    The last select of a blind-spot model for ticks. `blind_tapes` names a CTE with tape_id, kind and reason.
    A null rule means every rule of the kind.
#}
{% macro tape_blind_spots(blind_tapes, rule='null') -%}
    select
        blind.kind,
        cast({{ rule }} as string) as rule,
        slices.source,
        slices.feed,
        slices.dataset_id,
        slices.symbol,
        slices.session_date,
        cast(sum(slices.rows) as bigint) as rows,
        blind.reason
    from {{ blind_tapes }} as blind
    inner join {{ ref('int_pending_slices') }} as slices on blind.tape_id = slices.tape_id
    group by all
{%- endmacro %}
