-- Vendors adjust and round each price on its own, which can put a close a hair outside the range.
-- A price that is missing or zero is left to bounds.
with settings as (
    {{ rule_settings('ohlc', ref('int_series'), tolerance='double') }}
),

measured as (
    select
        bars.*,
        settings.rule,
        settings.tolerance as threshold,
        greatest(
            nullif(bars.low, 0) - least(nullif(bars.open, 0), nullif(bars.high, 0), nullif(bars.close, 0)),
            greatest(nullif(bars.open, 0), nullif(bars.close, 0)) - nullif(bars.high, 0)
        ) / greatest(abs(bars.open), abs(bars.close)) as observed
    from {{ ref('int_daily_bars') }} as bars
    inner join settings using (series_id)
    where bars.low > least(bars.open, bars.high, bars.close) or bars.high < greatest(bars.open, bars.close)
),

impossible as (
    select
        *,
        case
            when high < low then concat('high ', high, ' is below low ', low)
            when close not between low and high then concat('close ', close, ' is outside ', low, ' to ', high)
            else concat('open ', open, ' is outside ', low, ' to ', high)
        end as detail
    from measured
    where observed > threshold and isfinite(observed)
)

{{ row_flags('impossible') }}
