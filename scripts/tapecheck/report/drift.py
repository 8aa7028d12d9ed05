"""Drift metrics over time: those that were flagged, and each feed's row count."""

from typing import Any

from tapecheck.report.scope import Scope

MAX_CHARTS = 24
MAX_POINTS = 250
MIN_POINTS = 3


def drift_charts(scope: Scope) -> dict[str, Any]:
    return scope.first(
        MAX_CHARTS,
        f"""
        with flagged as (select distinct dataset_id, subject from internal.current_flags where kind = 'drift'),
        metrics as (
            select *, concat(field, '/', metric) as subject from drift_metrics
            where isfinite(value) and is_shown(source, null)
        )
        select
            concat_ws(' ', source, coalesce(table_name, feed), symbol) as delivery,
            concat_ws(': ', field, metric) as measure,
            list([epoch_ms(delivered_at), value] order by delivered_at)[-{MAX_POINTS}:] as points,
            list([epoch_ms(delivered_at), value] order by delivered_at)
                filter (flagged.subject is not null)[-{MAX_POINTS}:] as flagged
        from metrics left join flagged using (dataset_id, subject)
        group by source, feed, table_name, symbol, field, metric
        having count(flagged.subject) > 0 or (field is null and metric = 'rows' and count(*) >= {MIN_POINTS})
        order by count(flagged.subject) = 0, delivery, measure
        """,
    )
