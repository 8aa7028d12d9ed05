"""A home's first build without dbt: the same steps, on databases in memory. It publishes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import duckdb
from duckdb import DuckDBPyConnection

from tapecheck.feeds import STORED_COLUMNS
from tapecheck.home import Home
from tapecheck.sql import exact_path, literal
from tapecheck.steps.running import attach_in_memory, run_steps
from tapecheck.steps.step import Step, compiled_code_hash, load_steps
from tapecheck.store.build import Build, configure, new_build, scanned_build
from tapecheck.store.layout import select_nothing, write_empty_files
from tapecheck.store.sources import create_sources

FOOTER_COLUMNS = {
    **dict.fromkeys(("file_name", "path_in_schema", "stats_min_value"), "varchar"),
    **dict.fromkeys(("row_group_num_rows", "stats_null_count"), "bigint"),
}
FEW_ROWS, FEW_ROWS_PER_FILE = 200_000, 1_000
# Their fill rates come from their values, and not from the footers.
WITHOUT_FOOTERS = ("records", "instruments", "levels", "unreadable")


@contextmanager
def first_build(home: Home, wanted: Iterable[str], *, setup: str = "") -> Iterator[DuckDBPyConnection]:
    """Loads the inbox into the home's store, and gives a connection on which the `wanted` models exist."""
    steps = load_steps()
    build = new_build(home, {})
    home.work.mkdir(parents=True, exist_ok=True)
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        with scanning(connection, build, compiled_code_hash()):
            loaded = run_steps(connection, steps, ["stg_files"])
            files = connection.execute(
                "select feed, path from tapecheck.internal.stg_files order by path"
            ).fetchall()
            supply_stored_files(connection, [(feed, exact_path(home.store / path)) for feed, path in files])
            deliveries = connection.execute("select feed, rows from tapecheck.internal.deliveries").fetchall()
            feeds = {feed for feed, _ in deliveries} | ({"second_delivery"} if deliveries[1:] else set())
            # A formula reads one of these for a delivery that has no rows.
            write_empty_files(home, feeds & STORED_COLUMNS.keys())
            if sum(rows or 0 for _, rows in deliveries) <= FEW_ROWS + FEW_ROWS_PER_FILE * len(files):
                steps = _with_views_as_tables(steps)
            run_steps(connection, steps, wanted, given=loaded, feeds=feeds, setup=setup)
        connection.execute("use tapecheck; set enable_progress_bar = false")
        yield connection


def _with_views_as_tables(steps: dict[str, Step]) -> dict[str, Step]:
    """For each reader a view is planned again and its files are opened, which takes longer than to copy few rows."""
    return {
        name: replace(step, kind="table")
        if step.kind == "view" and step.relation.startswith('"scratch"')
        else step
        for name, step in steps.items()
    }


@contextmanager
def scanning(connection: DuckDBPyConnection, build: Build, code_hash: str) -> Iterator[None]:
    """Prepares the connection as dbt's plugin would, and lets the Python models find the build."""
    configure(connection, build.home)
    attach_in_memory(connection)
    create_sources(connection, build, code_hash)
    token = scanned_build.set(build)
    try:
        yield
    finally:
        scanned_build.reset(token)


def supply_stored_files(connection: DuckDBPyConnection, files: list[tuple[str, str]]) -> None:
    """Fills `stored`, which the steps read in place of a home's store. `files` has each one's feed and path."""

    def create(name: str, columns: dict[str, str], call: str, paths: list[str]) -> str:
        listed = f"[{', '.join(map(literal, paths))}]"
        return f"create view stored.{name} as {f'from {call.format(listed)}' if paths else select_nothing(columns)}"

    views = [
        create(
            name,
            columns,
            "read_parquet({}, hive_partitioning = false)",
            [path for feed, path in files if feed == name],
        )
        for name, columns in STORED_COLUMNS.items()
    ]
    measured = [path for feed, path in files if feed not in WITHOUT_FOOTERS]
    connection.execute(
        "; ".join([*views, create("footers", FOOTER_COLUMNS, "parquet_metadata({})", measured)])
    )
