-- A small stock dividend is hard to tell from an ordinary day, so it warns once instead of failing a history.
with settings as (
    {{ rule_settings('split_mismatch', ref('int_series'), gross_ratio='double') }}
),

faults as (
    select
        faults.*,
        greatest(faults.factor, 1 / faults.factor) >= settings.gross_ratio * (1 - 1e-3) as is_gross,
        concat('The ', {{ split_text('faults.ratio') }}, ' split of ', faults.ex_date) as split_name,
        case
            when not faults.is_on_ex_date then concat(' shows in the prices on ', faults.step_date)
            when faults.is_adjusted and faults.is_unapplied then ' was not applied to these adjusted bars'
            when faults.is_adjusted then ' was applied twice'
            when faults.is_unapplied then ' moved the prices by more than its ratio'
            else ' does not show in these unadjusted bars on that day: check its date, and the manifest''s adjustment'
        end as cause
    from {{ ref('int_split_faults') }} as faults
    inner join settings using (rule, series_id)
),

findings as (
    select
        faults.rule, faults.series_id, faults.session_date, faults.factor as observed, null as severity_cap,
        concat(
            split_name, cause, '. This bar is ', format('{:.4g}', greatest(factor, 1 / factor)),
            ' times too ', if(factor > 1, 'high', 'low'),
            {{ second_opinion('false', 'opinions.reference_source', 'opinions.reference_close') }}
        ) as detail
    from faults
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
    where is_gross
    union all
    -- The day on which unadjusted prices really split is the date to correct the action to.
    select distinct rule, series_id, step_date, factor, 'warning' as severity_cap, concat(split_name, cause) as detail
    from faults
    where not is_gross or (is_unapplied and not is_adjusted and not is_on_ex_date and step_date > session_date)
    union all
    select
        settings.rule, jumps.series_id, jumps.session_date, jumps.ratio,
        if(opinions.is_same_move, 'info', 'warning') as severity_cap,
        concat(
            'The close went from ', {{ price_text('jumps.previous_close') }}, ' to ', {{ price_text('jumps.close') }},
            ', like a ', {{ split_text('jumps.ratio') }}, ' split that is not listed',
            {{ second_opinion('opinions.is_same_move', 'opinions.reference_source', 'opinions.reference_close') }}
        ) as detail
    from {{ ref('int_unlisted_splits') }} as jumps
    inner join settings using (series_id)
    left join {{ ref('int_second_opinions') }} as opinions using (series_id, session_date)
),

mismatches as (
    select *, 1 as threshold from findings
)

{{ bar_flags('mismatches', 'severity_cap') }}
