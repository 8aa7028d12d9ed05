"""Tables that pass between the driver and tasks, as Parquet in a folder that all can see.

Like all that a task checks or sums with, it imports nothing but DuckDB and the standard library.
"""

import tempfile
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from tapecheck.spark.shares import in_runs
from tapecheck.sql import exact_path, identifier, literal
from tapecheck.steps.running import attach_in_memory

SHARED_SETTINGS = ("timezone", "memory_limit", "asof_loop_join_threshold")


@dataclass(frozen=True)
class Workplace:
    """What the tasks of one piece of work have in common."""

    folder: Path
    # The driver's values of the DuckDB settings that the models rely on.
    settings: dict[str, str]

    @classmethod
    def like(cls, connection: DuckDBPyConnection, folder: Path) -> "Workplace":
        query = "select current_setting(?)::varchar"
        return cls(
            folder, {name: connection.execute(query, [name]).fetchall()[0][0] for name in SHARED_SETTINGS}
        )

    @contextmanager
    def connect(self, threads: int, tables: Mapping[str, str]) -> Iterator[DuckDBPyConnection]:
        """A task's DuckDB. `tables` gives the select of each relation that it starts with."""
        with (
            tempfile.TemporaryDirectory(prefix="tapecheck-spill-") as spill,
            duckdb.connect(config={"autoinstall_known_extensions": False, "threads": threads}) as connection,
        ):
            for name, value in (self.settings | {"temp_directory": spill}).items():
                connection.execute(f"set global {name} = {literal(value)}")
            connection.execute("set enable_progress_bar = false")
            attach_in_memory(connection)
            connection.execute("create schema scratch.config; create schema scratch.runtime")
            for relation, select in tables.items():
                connection.execute(f"create view {relation} as {select}")
            yield connection

    def write(self, connection: DuckDBPyConnection, select: str, options: str = "") -> Path:
        """Each attempt at a task writes files of its own, and only those of one that ends are read."""
        # Parquet would hold a HUGEINT as a double.
        exact = {
            name: "DECIMAL(38, 0)"
            for name, type_ in columns_of(connection, select).items()
            if type_ == "HUGEINT"
        }
        path = self.folder / f"{uuid.uuid4().hex}.parquet"
        connection.execute(
            f"copy ({_cast(f'({select})', exact)}) to {literal(path)} (format parquet{options})"
        )
        return path

    def hand_over(self, connection: DuckDBPyConnection, relations: Sequence[str]) -> dict[str, str]:
        """For each of the driver's relations, the select with which a task reads it."""
        return {
            name: read_table([self.write(connection, f"from {name}")], columns_of(connection, f"from {name}"))
            for name in relations
        }


@dataclass(frozen=True)
class Stretch:
    """Some whole stored files, or a run of the rows of one."""

    paths: list[Path]
    rows: range | None = None

    @property
    def select(self) -> str:
        run = self.rows and f" where file_row_number between {self.rows[0]} and {self.rows[-1]}"
        return f"from {read_files(self.paths)}{run or ''}"


def stretches(files: Mapping[Path, int], size: int) -> list[Stretch]:
    """Cuts files, each given with its count of rows, into stretches of about `size` rows."""
    small = [path for path, rows in files.items() if rows <= size]
    count = -(-sum(map(files.__getitem__, small)) // size)
    found = [Stretch(run) for run in in_runs(small, files.__getitem__, count)]
    for path, rows in files.items():
        if (count := -(-rows // size)) > 1:
            found += [
                Stretch([path], range(rows * n // count, rows * (n + 1) // count)) for n in range(count)
            ]
    return found


def columns_of(connection: DuckDBPyConnection, select: str) -> dict[str, str]:
    relation = connection.sql(select)
    return dict(zip(relation.columns, map(str, relation.types), strict=True))


def read_files(paths: Sequence[Path]) -> str:
    listed = ", ".join(literal(exact_path(path)) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false)"


def read_table(paths: Sequence[Path], columns: Mapping[str, str]) -> str:
    """The select that gives back what `write` was given."""
    return _cast(read_files(paths), {name: type_ for name, type_ in columns.items() if type_ == "HUGEINT"})


def _cast(relation: str, types: Mapping[str, str]) -> str:
    casts = ", ".join(f"{identifier(name)}::{type_} as {identifier(name)}" for name, type_ in types.items())
    return f"select * replace ({casts}) from {relation}" if casts else f"from {relation}"
