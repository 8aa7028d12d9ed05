"""Reads one CSV file of settings, so that every mistake has a file, a line and a column."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ValidationError

from tapecheck.config.files import Row
from tapecheck.errors import ConfigError

RowT = TypeVar("RowT", bound=Row, covariant=True)
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Line(Generic[RowT]):
    file: str
    number: int
    row: RowT

    def mistake(self, column: str, problem: str) -> ConfigError:
        return _mistake(self.file, self.number, column, problem)


def read_table(path: Path, model: type[RowT]) -> list[Line[RowT]]:
    file = f"{path.parent.name}/{path.name}"
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigError(f"{file} cannot be read ({error}). Save it as UTF-8 CSV.") from None

    lines: dict[tuple[object, ...], Line[RowT]] = {}
    for number, cells in _records(file, text, model):
        line = Line(file, number, _validate(file, number, cells, model))
        first = lines.setdefault(tuple(getattr(line.row, column) for column in model.key), line)
        if first.row != line.row:
            raise line.mistake(model.key[0], f"line {first.number} has the same key. Keep one of the two")
    return list(lines.values())


def _mistake(file: str, number: int, column: str, problem: str) -> ConfigError:
    # A URL of alerts.csv that slipped into another column still holds a secret.
    return ConfigError(re.sub(r"://[^\s']+", "://...", f"{file}, line {number}, column {column}: {problem}."))


def _column_name(cell: str) -> str:
    return cell.strip().strip('"').lower().replace(" ", "_")


def _find_header(file: str, lines: list[str], model: type[Row]) -> tuple[int, str]:
    """The first line that names one of the file's columns, and its separator. A title may stand above."""
    for index, line in enumerate(lines):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            if any(_column_name(cell) in model.model_fields for cell in line.split(separator)):
                return index, separator
    raise _mistake(
        file, 1, "1", f"there is no header. Name the columns, from {', '.join(model.model_fields)}"
    )


def _records(file: str, text: str, model: type[Row]) -> Iterator[tuple[int, dict[str, str]]]:
    if not text.strip():
        return
    lines = io.StringIO(text).readlines()
    start, separator = _find_header(file, lines, model)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        header = [_column_name(cell) for cell in next(reader)]
        for column in filter(None, header):
            if column not in model.model_fields:
                raise _mistake(file, number, column, f"unknown column. Use {', '.join(model.model_fields)}")
            if header.count(column) > 1:
                raise _mistake(file, number, column, "the header names it twice. Keep one")
        number += 1
        for record in reader:
            cells = {position: cell.strip() for position, cell in enumerate(record) if cell.strip()}
            for position in cells:
                if position >= len(header) or not header[position]:
                    problem = f"a value under no header. Put double quotes around text that has {separator!r}"
                    raise _mistake(file, number, str(position + 1), problem)
            if cells:
                yield number, {header[position]: cell for position, cell in cells.items()}
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise ConfigError(f"{file}, line {number}: {error}. Check its double quotes.") from None


def _validate(file: str, number: int, cells: dict[str, str], model: type[RowT]) -> RowT:
    values = {column: cell.lower() if column in model.keywords else cell for column, cell in cells.items()}
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        column = str(first["loc"][0]) if first["loc"] else model.key[-1]
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] == "missing":
            problem = "it is empty. Give it a value"
        elif first["type"] == "timezone_aware":
            problem = f"{cells[column]!r} has no time zone. Add its offset, as in 2026-09-22T09:45:00-04:00"
        elif first["loc"]:
            problem = f"{cells[column]!r} is not valid: {problem[0].lower()}{problem[1:]}"
        raise _mistake(file, number, column, problem) from None
