"""One file's rows in the view `parsed`, which may hold those of many files that are read alike.

A query costs milliseconds however few its rows, so each is written for all the files, and run once.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

Rows = list[tuple[Any, ...]]


class ParsedFiles:
    def __init__(self, connection: DuckDBPyConnection, count: int) -> None:
        self.connection, self.count = connection, count
        self.columns = connection.table("parsed").columns
        self._answers: dict[str, Rows] = {}
        self._by_file: dict[str, dict[int, Rows]] = {}

    def ask(self, query: str) -> Rows:
        if query not in self._answers:
            self._answers[query] = self.connection.execute(query).fetchall()
        return self._answers[query]

    def ask_by_file(self, query: str) -> dict[int, Rows]:
        if query not in self._by_file:
            self._by_file[query] = defaultdict(list)
            for row in self.ask(query):
                self._by_file[query][row[0]].append(row[1:])
        return self._by_file[query]


@dataclass(frozen=True)
class ParsedFile:
    among: ParsedFiles
    # Its rows have this in the column `file`.
    number: int

    def ask(self, query: str) -> Rows:
        """This file's rows of a query whose first column is `file`, without that column."""
        return self.among.ask_by_file(query)[self.number]
