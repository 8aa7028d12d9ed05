with current_bars as not materialized (
    select * from {{ ref('daily_bar_versions') }}
    where valid_to is null and is_promoted
),

current_seams as (
    select * from {{ ref('bar_seams') }}
    where valid_to is null
),

bars as not materialized (
    {{ rebased_bars('current_bars', 'current_seams') }}
),

-- A reference's bars are never promoted, but its actions apply to every source.
actions as (
    select * from {{ ref('corporate_action_versions') }}
    where valid_to is null and (is_promoted or dataset_state = 'validated') and not has_error
),

instruments as (
    select * from {{ ref('instrument_versions') }}
    where valid_to is null and (is_promoted or dataset_state = 'validated') and not has_error
    qualify row_number() over (partition by symbol order by valid_from desc, source) = 1
)

select * from ({{ adjusted_bars('bars', 'actions', 'instruments') }})
