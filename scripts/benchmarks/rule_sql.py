"""Runs the SQL of some kinds of rule again after a build, with no dbt around it."""

import json
import shutil
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import duckdb

from benchmarks.day_peers import Flags
from benchmarks.market_day import SOURCE
from tapecheck.home import Home
from tapecheck.runner import dbt_environment
from tapecheck.store.build import attach_databases

MODEL = "model.tapecheck."


def rule_statements(home: Home, kinds: Iterable[str]) -> list[str]:
    """Every table between the list of pending ticks and these kinds' flags, in the order of the build."""
    target = Path(dbt_environment(home)["DBT_TARGET_PATH"])
    manifest = json.loads((target / "manifest.json").read_text())
    needed = _reached(manifest["parent_map"], [f"dq_{kind}" for kind in kinds])
    needed &= _reached(manifest["child_map"], ["int_pending_slices"])
    # The spike rule consults the result of erroneous_run, which is a kind of its own.
    needed -= _reached(manifest["child_map"], ["int_run_settings"]) - {f"{MODEL}dq_spike"}
    built = (
        result["unique_id"] for result in json.loads((target / "run_results.json").read_text())["results"]
    )
    return [
        f"create or replace table {node['relation_name']} as {node['compiled_code']}"
        for node in (manifest["nodes"][name] for name in built if name in needed)
        if node["config"]["materialized"] == "table" and node["database"] == "scratch"
    ]


def _reached(edges: Mapping[str, list[str]], models: list[str]) -> set[str]:
    reached: set[str] = set()
    frontier = {MODEL + name for name in models}
    while frontier:
        reached |= frontier
        frontier = {neighbour for name in frontier for neighbour in edges[name]} - reached
    return reached


@cache
def _connection(home: Home) -> duckdb.DuckDBPyConnection:
    """With a build's settings. A build, too, attaches once for all its rules."""
    shutil.copyfile(home.state, home.working_database)
    connection = duckdb.connect()
    attach_databases(connection, home)
    connection.execute("set enable_progress_bar = false")
    return connection


def rule_flags(home: Home, kinds: Iterable[str], statements: Iterable[str] = ()) -> Flags:
    """The kinds' flags in the peers' form, after running any statements. Call it in a process of its own."""
    connection = _connection(home)
    for statement in statements:
        connection.execute(statement)
    flags = (
        f"select '{kind}', feed, coalesce(source_row, event_ns) from scratch.dq_{kind} where source = '{SOURCE}'"
        for kind in kinds
    )
    return set(connection.execute(" union all ".join(flags)).fetchall())
