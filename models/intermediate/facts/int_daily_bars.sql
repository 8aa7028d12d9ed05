-- The linter takes a struct's fields for another table's columns.
-- noqa: disable=references.from
with delivered as not materialized (
    select * from {{ ref('int_daily_rows') }}
    where symbol is not null and session_date is not null
),

latest as (
    select series_id as live_series_id, series_id, max(row_order) as row_order
    from delivered
    group by series_id, session_date
    union all
    select replays.live_series_id, replays.series_id, max(delivered.row_order) as row_order
    from delivered
    inner join {{ ref('int_series') }} as replays
        on
            delivered.series_id = replays.live_series_id and delivered.turn < replays.before_turn
            and delivered.session_date between replays.replay_start_date and replays.replay_end_date
    where replays.before_turn is not null
    group by replays.live_series_id, replays.series_id, delivered.session_date
),

replaced as (
    select series.series_id, repriced.old.row_order
    from {{ ref('int_repriced_bars') }} as repriced
    inner join {{ ref('int_series') }} as series
        on repriced.series_id = series.live_series_id and repriced.turn = series.before_turn
    where not {{ is_same_bar('repriced.old', 'repriced.new') }}
),

seams as (
    select series.series_id, list(struct_pack(turn, seam_date, ratio, download_date) order by turn) as seams
    from {{ ref('int_series') }} as series
    inner join {{ ref('int_rescalings') }} as rescalings on series.live_series_id = rescalings.series_id
    where
        not (rescalings.is_unit_slip or rescalings.is_mislabelled)
        and coalesce(rescalings.turn < series.before_turn, true)
        and coalesce(rescalings.end_turn >= series.before_turn, rescalings.end_turn is null)
    group by all
),

bars as (
    select
        delivered.* replace (latest.series_id as series_id),
        seams.seams as all_seams,
        -- See int_placed_flags.
        case
            when latest.series_id > 0 then delivered.dataset_id
            when replaced.row_order is not null then 'replay:' || delivered.dataset_id
            else 'replay:'
        end as flagged_dataset_id,
        list_filter(
            seams.seams,
            lambda seam: seam.turn > delivered.turn and seam.seam_date > delivered.session_date
            and seam.download_date >= delivered.download_date
        ) as later_seams,
        coalesce(list_product([seam.ratio for seam in later_seams]), 1) as factor
    from delivered
    inner join latest on delivered.series_id = latest.live_series_id and delivered.row_order = latest.row_order
    left join replaced on latest.series_id = replaced.series_id and latest.row_order = replaced.row_order
    left join seams on latest.series_id = seams.series_id
)

select
    series_id, source, feed, flagged_dataset_id as dataset_id, source_file, source_row, symbol, session_date, event_ns,
    open * factor as open,
    high * factor as high,
    low * factor as low,
    close * factor as close,
    volume / factor as volume,
    adj_close * factor as adj_close,
    currency,
    exchange,
    split_ratio,
    dividend * factor as dividend,
    adjustment,
    if(adjustment = 'none', session_date, greatest(download_date, {{ restated_through('all_seams') }})) as basis_date,
    venue,
    turn
from bars
