"""What `tapecheck.scan` returns."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from duckdb import DuckDBPyConnection

from tapecheck.api import Tables
from tapecheck.scanning.frames import Frame, with_findings, without_rows
from tapecheck.status import HELD, IS_ALL_OK

MAX_SHOWN = 10


@dataclass(frozen=True)
class Scanned:
    """Some rows that were scanned, and where each dataset's errors lie in them."""

    key: str | None
    frame: Frame
    # The position of each (dataset_id, source_file, source_row). Null for a line that is no row of the frame.
    position: Callable[[str, str, int], int | None]


class Result(Tables):
    """A scan's verdict. Its tables are `datasets`, `triage`, `incidents` and `check_results`."""

    def __init__(self, connection: DuckDBPyConnection, read_rows: Callable[[], list[Scanned]]) -> None:
        super().__init__(connection)
        self._read_rows = read_rows

    @property
    def ok(self) -> bool:
        """False if the gate would hold or reject any of it, or if some of it has no rows."""
        return bool(self.sql(IS_ALL_OK).fetchall()[0][0])

    @cached_property
    def clean(self) -> Any:
        """The input without its rows in error. Files give a pandas frame of their rows as they were read."""
        return self._by_key(lambda frame, errors: without_rows(frame, errors.keys()))

    @cached_property
    def flagged(self) -> Any:
        """The rows in error, with `rule` and `detail`. A row that breaks several rules has them all."""

        def rows(frame: Frame, errors: dict[int, tuple[str, str]]) -> Frame:
            columns = {
                name: [each[n] for each in errors.values()] for n, name in enumerate(("rule", "detail"))
            }
            return with_findings(frame, list(errors), columns)

        return self._by_key(rows)

    @cached_property
    def _errors(self) -> list[tuple[Scanned, dict[int, tuple[str, str]]]]:
        errors = self.sql("from internal.errors").fetchall()
        found = []
        for scanned in self._read_rows():
            placed = {scanned.position(*place): (rule, detail) for *place, rule, detail in errors}
            found.append(
                (scanned, {row: placed[row] for row in sorted(row for row in placed if row is not None)})
            )
        return found

    def _by_key(self, pick: Callable[[Frame, dict[int, tuple[str, str]]], Frame]) -> Any:
        picked = {scanned.key: pick(scanned.frame, errors) for scanned, errors in self._errors}
        return picked.get(None, picked)

    def _summary(self) -> dict[str, list[tuple[Any, ...]]]:
        return {
            "Datasets": self.sql(
                "select state, feed, format('{:,} rows', coalesce(rows, 0)), reason from datasets"
            ).fetchall(),
            "Incidents": self.sql(
                "select severity, kind, summary from incidents"
                " order by list_position(['error', 'warning', 'info'], severity), flags desc, incident_id"
            ).fetchall(),
            "Checks that did not run": self.sql(
                "select string_agg(distinct rule, ', ' order by rule), message from check_results"
                " where outcome in ('not_evaluated', 'rule_invalid', 'ruleset_invalid') group by message order by all"
            ).fetchall(),
        }

    def _headline(self) -> str:
        if self.sql(f"from datasets where state in {HELD}").fetchall():
            return "The gate would hold some of it."
        return "The gate would let it through." if self.ok else "Data is missing: some of it has no rows."

    def __repr__(self) -> str:
        lines = [self._headline()]
        for title, rows in self._summary().items():
            lines += [
                f"{title}: {len(rows):,}",
                *("  " + "  ".join(map(str, row)) for row in rows[:MAX_SHOWN]),
            ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def cells(row: tuple[Any, ...]) -> str:
            return "".join(f'<td style="text-align:left">{html.escape(str(value))}</td>' for value in row)

        def table(rows: list[tuple[Any, ...]]) -> str:
            return f"<table>{''.join(f'<tr>{cells(row)}</tr>' for row in rows[:MAX_SHOWN])}</table>"

        sections = (f"<p>{title}: {len(rows):,}</p>{table(rows)}" for title, rows in self._summary().items())
        return f"<p><b>{self._headline()}</b></p>{''.join(sections)}"
