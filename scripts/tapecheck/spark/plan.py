"""Reads from dbt's graph which models run on Spark, and which tables pass between the engines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from tapecheck.feeds import STORED_COLUMNS

# The pending_ticks macro sets it.
TICKS_TAG = "pending_ticks"
DUCKDB_FOLDERS = ("intermediate/daily/", "intermediate/drift/")
FEED_VIEWS = {f"stg_{feed}" for feed in STORED_COLUMNS}

Node = Mapping[str, Any]


@dataclass(frozen=True)
class Plan:
    on_spark: list[Node]
    # What those read of DuckDB's, and what DuckDB reads of theirs.
    inputs: list[Node]
    outputs: list[Node]


def plan_stages(nodes: Mapping[str, Node]) -> Plan:
    """`nodes` are those of dbt's manifest. A branch that comes back to DuckDB stays there."""
    built = {
        key: node for key, node in nodes.items() if node["resource_type"] in ("model", "seed", "snapshot")
    }
    parents = {key: set(_parents(built, key)) for key, node in built.items() if not _is_ephemeral(node)}
    after_ticks: set[str] = set()
    on_spark: set[str] = set()
    for key in TopologicalSorter(parents).static_order():
        tick_parents = parents[key] & after_ticks
        if tick_parents or TICKS_TAG in built[key]["tags"]:
            after_ticks.add(key)
            if tick_parents <= on_spark and _is_tick_model(built[key]):
                on_spark.add(key)

    read = {parent for key in on_spark for parent in parents[key]} - on_spark
    # A feed's staging view is named for the graph's sake alone: both engines read its files.
    inputs = {key for key in read if built[key]["name"] not in FEED_VIEWS}
    outputs = {parent for key in after_ticks - on_spark for parent in parents[key]} & on_spark
    return Plan(*([built[key] for key in sorted(keys)] for keys in (on_spark, inputs, outputs)))


def _parents(built: Mapping[str, Node], key: str) -> Iterator[str]:
    for parent in built.keys() & built[key]["depends_on"].get("nodes", ()):
        yield from _parents(built, parent) if _is_ephemeral(built[parent]) else [parent]


def _is_ephemeral(node: Node) -> bool:
    return bool(node["config"]["materialized"] == "ephemeral")


def _is_tick_model(node: Node) -> bool:
    is_rule_input = node["path"].startswith("intermediate/") and not node["path"].startswith(DUCKDB_FOLDERS)
    is_stateless_sql = node["database"] == "scratch" and node["language"] == "sql"
    return is_stateless_sql and (is_rule_input or "data_quality" in node["tags"])
