-- The market is where a tape opens and where it closes, and a level strays when it is far outside both.
with levels as (
    select
        rule, tape_id, level,
        count(*) as trades,
        min(tape_position) as first_position,
        max(tape_position) as last_position,
        min(event_ns) as first_ns,
        max(event_ns) as last_ns,
        min(x) as low,
        max(x) as high,
        min(price) as min_price,
        max(price) as max_price,
        min_by(x, tape_position) as first_x,
        max_by(x, tape_position) as last_x,
        min_by(price, tape_position) as first_price,
        max_by(price, tape_position) as last_price
    from {{ ref('int_level_trades') }}
    group by all
),

-- A few prints do not make an opening or a close.
ends as (
    select rule, tape_id, min_by(last_x, level) as opening, max_by(first_x, level) as closing
    from levels
    where trades >= 5
    group by all
),

votes as (
    select
        ends.*,
        settings.min_jump,
        abs(ends.opening - ends.closing) >= settings.absurd_jump as is_absurd,
        sum(levels.trades) filter (where abs(levels.low - ends.opening) < abs(levels.low - ends.closing))
        / sum(levels.trades) as opening_share
    from ends
    inner join levels using (rule, tape_id)
    inner join {{ ref('int_run_settings') }} as settings using (rule, tape_id)
    group by all
),

-- Where the two ends are absurdly far apart, one is a run: a penny against dollars, else the end with far
-- fewer trades. Failing both, nothing tells which.
markets as (
    select
        *,
        case
            when not is_absurd then null
            when least(opening, closing) <= ln(0.01) and greatest(opening, closing) >= 0 then greatest(opening, closing)
            when opening_share <= 1 / 3 then closing
            when opening_share >= 2 / 3 then opening
        end as sound_end
    from votes
)

select
    levels.*,
    coalesce(
        levels.high < coalesce(markets.sound_end, least(markets.opening, markets.closing)) - markets.min_jump
        or levels.low > coalesce(markets.sound_end, greatest(markets.opening, markets.closing)) + markets.min_jump,
        false
    ) as is_stray
from levels
inner join markets using (rule, tape_id)
