-- A change of unit or of split basis happens overnight, and the day after it is an ordinary day.
-- News of the same size multiplies the volume, or the day's range.
with jumps as (
    select * from {{ ref('int_bar_moves') }} as bars
    where abs(move) > ln(1.18) and not {{ looks_relisted('bars') }}
    union
    select bars.*
    from {{ ref('int_bar_moves') }} as bars
    inner join {{ ref('int_series_actions') }} as splits
        on bars.series_id = splits.series_id and abs(bars.session_date - splits.ex_date) <= 10
    where splits.action = 'split' and abs(bars.move) > abs(ln(splits.size)) / 2
),

surrounded as (
    {{ with_surroundings('jumps') }}
)

select
    series_id,
    listing_number,
    bar_number,
    session_date,
    previous_date,
    is_adjusted,
    close / shares as close,
    previous_close / shares as previous_close,
    move,
    coalesce(overnight_move, move) as overnight_move,
    coalesce(usual_range, usual_move, 0) as noise,
    ln(nullif(greatest(volume_after, 0), 0) / nullif(greatest(volume_before, 0), 0)) as volume_move,
    coalesce(day_range > 2.5 * usual_range and day_range > abs(move) / 4, false) as is_wide,
    is_wide or coalesce(
        volume > 3 * greatest(volume_before, coalesce(volume_after, volume_before * exp(-move))), false
    ) as is_news
from surrounded
