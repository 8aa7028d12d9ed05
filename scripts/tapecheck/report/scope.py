"""The part of a published build that a report covers, and a way to query it."""

from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection

Rows = list[dict[str, Any]]
SEVERITY_ORDER = "list_position(['error', 'warning', 'info'], severity)"


class Scope:
    """Queries see the tables `shown_datasets` and `shown_incidents`, and may filter with `is_shown`."""

    def __init__(self, published: DuckDBPyConnection, source: str | None, since: date | None) -> None:
        self.published, self.source, self.since = published, source, since
        published.execute("set variable shown_source = ?::varchar", [source])
        published.execute("set variable shown_since = ?::date", [since])
        published.execute("""
            create temp macro is_shown(source, day) as
                (getvariable('shown_source') is null or source = getvariable('shown_source'))
                and coalesce(day::date >= getvariable('shown_since'), true);
            create temp table shown_datasets as
                from datasets where is_shown(source, coalesce(last_date, delivered_at::date));
            create temp table shown_incidents as from incidents where is_shown(source, last_at);
        """)

    def rows(self, query: str, *parameters: object) -> Rows:
        cursor = self.published.execute(query, parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def first(self, limit: int, query: str) -> dict[str, Any]:
        """The first rows of an ordered query, and how many it has in all."""
        rows = self.rows(f"{query} limit {limit}")
        total = (
            len(rows)
            if len(rows) < limit
            else self.rows(f"select count(*) as total from ({query})")[0]["total"]
        )
        return {"rows": rows, "total": total}
