"""Passes tables between the engines, as Parquet in a folder that both can see."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from tapecheck.errors import StoreError
from tapecheck.home import Home
from tapecheck.spark.plan import Plan
from tapecheck.sql import exact_path, literal
from tapecheck.store.build import attach_databases

HANDOVER_VARIABLE = "TAPECHECK_SPARK_HANDOVER"


@dataclass(frozen=True)
class Handover:
    home: Home
    plan: Plan
    folder: Path

    def has_pending_ticks(self) -> bool:
        with self._databases() as connection:
            return bool(connection.sql("from scratch.main.int_pending_slices limit 1").fetchall())

    def export_inputs(self) -> None:
        with self._databases() as connection:
            for node in self.plan.inputs:
                file = self.folder / node["name"] / "rows.parquet"
                file.parent.mkdir(parents=True)
                connection.execute(f"copy (from {node['relation_name']}) to {literal(file)}")

    def environment(self) -> dict[str, str]:
        """For macros/spark/session.sql. The scheme keeps a cluster from looking in its own file system."""
        places = {"store": f"file:{self.home.store}", "tables": f"file:{self.folder}"}
        tables = {
            "inputs": [(node["schema"], node["name"]) for node in self.plan.inputs],
            "outputs": [node["name"] for node in self.plan.outputs],
        }
        return {HANDOVER_VARIABLE: json.dumps(places | tables)}

    def import_outputs(self) -> None:
        with self._databases() as connection:
            for node in self.plan.outputs:
                files = literal(f"{exact_path(self.folder / node['name'])}/*.parquet")
                connection.execute(
                    f"create table {node['relation_name']} as from read_parquet({files}, hive_partitioning = false)"
                )
            connection.execute("checkpoint scratch")

    @contextmanager
    def _databases(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            with duckdb.connect() as connection:
                attach_databases(connection, self.home)
                yield connection
        except duckdb.Error as error:
            raise StoreError(
                f"Tables could not pass through {self.folder}. The last published tables stand.\n{error}"
            ) from None
