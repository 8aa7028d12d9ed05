"""Prints a relation as a table for people, or as CSV or JSON for other tools."""

import csv
import json
import math
import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from tapecheck.cli.common import as_text, print_table
from tapecheck.sql import identifier

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Output(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def export(relation: "DuckDBPyRelation", output: Output) -> None:
    if output == Output.TABLE:
        print_table(relation.columns, ([_for_reading(cell) for cell in row] for row in _rows(relation)))
    elif output == Output.CSV:
        writer = csv.writer(sys.stdout)
        writer.writerow(relation.columns)
        writer.writerows([_for_spreadsheets(cell) for cell in row] for row in _rows(relation))
    else:
        print("[", end="")
        for number, row in enumerate(_rows(relation)):
            record = dict(zip(relation.columns, map(_for_json, row), strict=True))
            print("," if number else "", json.dumps(record, default=str), sep="\n", end="")
        print("\n]")


def _rows(relation: "DuckDBPyRelation") -> Iterator[tuple[Any, ...]]:
    """Times become text in DuckDB, since Python's have no nanoseconds."""
    columns = [
        f"{identifier(name)}::varchar" if str(kind).startswith("TIMESTAMP") else identifier(name)
        for name, kind in zip(relation.columns, relation.types, strict=True)
    ]
    return relation.project(", ".join(columns)).iter_rows()


def _for_reading(cell: object) -> object:
    return f"{cell:.15g}" if isinstance(cell, float) else cell


def _for_spreadsheets(cell: object) -> object:
    """Only text is guarded, so that -2.5 stays a number."""
    if isinstance(cell, list):
        cell = ", ".join(map(str, cell))
    if not isinstance(cell, str):
        return cell
    text = as_text(cell) if sys.stdout.isatty() else cell
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def _for_json(cell: object) -> object:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell
