"""The report's tables. Each is cut at a length that a person can read, and says how many rows it left out."""

from collections import defaultdict
from typing import Any

from tapecheck.report.scope import SEVERITY_ORDER, Scope

MAX_ROWS = 200
MAX_DAYS = 40
MAX_COSTED_TAPES = 25
HELD = "state in ('quarantined', 'rejected', 'incomplete')"


def totals(scope: Scope) -> dict[str, Any]:
    return scope.rows(f"""
        select
            (select max(published_at) from builds) as published_at,
            (select count(*) from shown_datasets) as datasets,
            (select count(*) from shown_datasets where {HELD}) as held,
            count(*) filter (status = 'open' and severity = 'error') as errors,
            count(*) filter (status = 'open' and severity = 'warning') as warnings
        from shown_incidents
    """)[0]


def held(scope: Scope) -> dict[str, Any]:
    return scope.first(MAX_ROWS, f"from shown_datasets where {HELD} order by delivered_at desc, manifest")


def datasets(scope: Scope) -> dict[str, Any]:
    return scope.first(MAX_ROWS, f"from shown_datasets order by not {HELD}, delivered_at desc, manifest")


def incidents(scope: Scope) -> dict[str, Any]:
    order = f"status != 'open', {SEVERITY_ORDER}, last_at desc, incident_id"
    return scope.first(MAX_ROWS, f"from shown_incidents order by {order}")


def grid(scope: Scope) -> dict[str, Any]:
    """A cell per source, feed and recent day, with the worst that is known of it."""
    cells = scope.rows(f"""
        with spans as (
            select source, feed, state, coalesce(first_date, delivered_at::date) as first_date,
                coalesce(last_date, delivered_at::date) as last_date
            from shown_datasets
            where source is not null and state != 'superseded'
        ),
        flagged as (
            select source, feed, session_date as day, if(kind = 'missing_delivery', 'missing', severity) as mark
            from triage
            where status = 'open' and severity != 'info' and is_shown(source, session_date)
        ),
        days as (
            select last_date as day from spans
            union select day from flagged where mark = 'missing'
            order by day desc limit {MAX_DAYS}
        ),
        marks as (
            select source, feed, day, if({HELD}, 'held', 'sound') as mark
            from spans inner join days on day between first_date and last_date
            union all
            select * from flagged semi join days using (day)
        )
        select source, feed, day,
            arg_min(mark, list_position(['held', 'missing', 'error', 'warning', 'sound'], mark)) as mark
        from marks group by all order by all
    """)
    rows: dict[tuple[str, str], dict[Any, str]] = defaultdict(dict)
    for cell in cells:
        rows[cell["source"], cell["feed"]][cell["day"]] = cell["mark"]
    return {"days": sorted({cell["day"] for cell in cells}), "rows": rows}


def costs(scope: Scope) -> dict[str, Any]:
    """VWAP and realised variance with and without the rows in error, where there are most of them."""
    tapes = scope.first(
        MAX_COSTED_TAPES,
        """
        select source, symbol, session_date, count(distinct (dataset_id, source_file, source_row)) as error_rows
        from internal.current_flags
        where feed = 'trades' and severity = 'error' and status != 'dismissed' and source_row is not null
            and is_shown(source, session_date)
        group by all order by error_rows desc, session_date desc, source, symbol
        """,
    )
    rows = scope.rows(
        """
        with tapes as (
            select unnest(?::struct(source text, symbol text, session_date date, error_rows int)[], recursive := true)
        ),
        trades as (
            select tapes.*, price, size, has_error, counts_volume, sets_last,
                (event_at, source_file, source_row) as place
            from all_trades inner join tapes using (source, symbol, session_date)
            where dataset_state != 'superseded' and (is_live or has_error) and isfinite(price) and isfinite(size)
        ),
        views as (
            select *, is_clean, if(sets_last = 'yes' and price > 0, price, null) as last_price
            from trades, unnest([false, true]) as choices (is_clean)
            where not (is_clean and has_error)
        ),
        figures as (
            select source, symbol, session_date, error_rows, is_clean,
                sum(price * size) filter (counts_volume) / nullif(sum(size) filter (counts_volume), 0) as vwap,
                sum(log_return * log_return) as variance
            from (
                select *, ln(last_price / lag(last_price ignore nulls) over (
                    partition by source, symbol, session_date, is_clean order by place
                )) as log_return
                from views
            )
            group by all
        )
        select source, symbol, session_date, error_rows,
            max(vwap) filter (not is_clean) as raw_vwap, max(vwap) filter (is_clean) as clean_vwap,
            max(variance) filter (not is_clean) as raw_variance, max(variance) filter (is_clean) as clean_variance
        from figures group by all order by error_rows desc, session_date desc, source, symbol
        """,
        tapes["rows"],
    )
    return {"rows": rows, "total": len(rows) + tapes["total"] - len(tapes["rows"])}


def restatements(scope: Scope) -> dict[str, Any]:
    return scope.first(
        MAX_ROWS,
        """
        select source, feed, symbol, valid_from, count(*) as rows, min(date) as first_date, max(date) as last_date,
            arg_max(old_close, date) as old_close, arg_max(new_close, date) as new_close
        from restatements
        where is_material and is_shown(source, valid_from)
        group by all order by valid_from desc, rows desc, source, feed, symbol
        """,
    )


def stale_results(scope: Scope) -> dict[str, Any]:
    return scope.first(MAX_ROWS, "select result, reason from stale_results order by all")


def checks_not_run(scope: Scope) -> dict[str, Any]:
    return scope.first(
        MAX_ROWS,
        """
        select outcome, rule, message, count(*) as datasets,
            list_sort(list_distinct(list(concat_ws(' ', source, feed)))) as feeds
        from check_results inner join shown_datasets using (dataset_id)
        where outcome in ('not_evaluated', 'rule_invalid', 'ruleset_invalid')
            and state not in ('superseded', 'rejected', 'incomplete')
        group by outcome, rule, message order by outcome = 'not_evaluated', rule, message
        """,
    )
