-- A split rewrites every adjusted price before it: one event, however many bars it touches. A dividend
-- does so too, by a little and with volume left alone, and is routine.
with settings as (
    {{ rule_settings('restatement', ref('int_series'), min_price_change='double') }}
),

splits as (
    select
        settings.*,
        rescalings.* exclude (series_id),
        greatest(rescalings.ratio, 1 / rescalings.ratio) as size,
        coalesce([n for n in [1, 2, 3, 4] if abs(size * n - round(size * n)) < 0.002 * size][1], 1) as shares
    from {{ ref('int_rescalings') }} as rescalings
    inner join settings on rescalings.series_id = settings.series_id
    where abs(rescalings.ratio - 1) > settings.min_price_change and (rescalings.moves_volume or size > 1.2)
),

breaches as (
    select
        *,
        first_changed_date as session_date,
        epoch_ns(first_changed_date) as event_ns,
        epoch_ns(last_changed_date) as end_ns,
        ratio as observed,
        min_price_change as threshold,
        format('{:.4g}-for-{:.4g}', if(ratio < 1, size, 1) * shares, if(ratio < 1, 1, size) * shares) as split_name,
        format(
            '{} bars from {} to {} were restated by a factor of {:.4g}, as for a {}',
            bars, first_changed_date, last_changed_date, ratio,
            if(is_unit_slip, 'change of unit, or a ', '') || split_name || ' split'
        ) as detail
    from splits
)

{{ stretch_flags('breaches') }}
