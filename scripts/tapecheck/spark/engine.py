"""The cluster of the open build, for the parts of it that dbt calls with no way to pass them anything."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from tapecheck.home import Home
from tapecheck.spark.cluster import Cluster

_cluster: Cluster | None = None


def open_engine(home: Home, tell: Callable[[str], None]) -> None:
    global _cluster
    _cluster = Cluster(home, tell) if os.environ.get("TAPECHECK_ENGINE") == "spark" else None


def close_engine() -> None:
    global _cluster
    if _cluster:
        _cluster.close()
    _cluster = None


def current_cluster() -> Cluster | None:
    """None in an ordinary build."""
    return _cluster


def run(work: str, connection: DuckDBPyConnection, arguments: Mapping[str, Any]) -> None:
    # An ordinary build need not wait for these.
    from tapecheck.spark.checking import check_ticks
    from tapecheck.spark.summing import sum_rows

    works: dict[str, Callable[..., None]] = {"check_ticks": check_ticks, "sum_rows": sum_rows}
    works[work](connection, _cluster, **arguments)
