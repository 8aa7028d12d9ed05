"""Quoting, for the places where DuckDB takes no parameter."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(text: str | Path) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def exact_path(path: Path) -> str:
    """A path for DuckDB's file readers, which would otherwise expand `*`, `?` and `[`."""
    return glob.escape(str(path))


def exact_paths(paths: Iterable[Path]) -> str:
    """A list of such paths, in SQL."""
    return f"[{', '.join(literal(exact_path(path)) for path in paths)}]"
