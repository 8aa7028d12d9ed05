"""Times the spike rule's compiled SQL beside pandas and Polars, and checks that all three flag the same rows.

Each starts from Parquet. The rule's time is that of all its models, run again after a real build.
"""

import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.spike_peers import pandas_spikes, polars_spikes
from tapecheck.home import Home
from tapecheck.runner import dbt_environment, run_dbt
from tapecheck.sql import literal

VOLATILITIES = {"calm": 1e-4, "volatile": 5e-4}  # of the log price, from one trade to the next
OPEN_NS = pd.Timestamp("2026-09-22 09:30", tz="America/New_York").value
SESSION_NS = 23_400 * 10**9
TRADES_PER_SPIKE = 10_000
PEER_COLUMNS = ["symbol", "ts", "price"]


def simulate_trades(rows: int, symbols: int, volatility: float) -> pd.DataFrame:
    """A day in time order. A few symbols hold most rows, and trading crowds the open and the close."""
    rng = np.random.default_rng(1)
    weights = np.arange(1, symbols + 1) ** -0.8
    tapes = [
        pd.DataFrame(
            {
                "symbol": f"S{number:03}",
                "ts": OPEN_NS + np.sort(rng.beta(0.7, 0.7, count) * (SESSION_NS - 1)).astype("int64"),
                "price": rng.uniform(20, 300) * np.exp(rng.normal(0, volatility, count).cumsum()),
                "size": 100,
            }
        )
        for number, count in enumerate(rng.multinomial(rows, weights / weights.sum()))
    ]
    trades = pd.concat(tapes).sort_values("ts", kind="stable", ignore_index=True)
    spiked = rng.choice(rows, rows // TRADES_PER_SPIKE, replace=False)
    trades.loc[spiked, "price"] *= rng.choice([0.1, 0.98, 1.02, 10], len(spiked))
    return trades.round({"price": 2})


def build(home: Home, trades: pd.DataFrame) -> Path:
    file = home.inbox / "trades.parquet"
    home.inbox.mkdir()
    trades.to_parquet(file, row_group_size=250_000)
    manifest = {"source": "benchmark", "feed": "trades", "files": [{"path": file.name}]}
    (home.inbox / "trades.manifest.json").write_text(json.dumps(manifest))
    result = run_dbt(home, ["build", "--exclude-resource-type", "test"])
    if result.returncode:
        raise SystemExit(result.stdout + result.stderr)
    return file


def compiled_statements(home: Home) -> list[str]:
    """The rule's tables, in the order in which dbt built them. Its views run inside them."""
    target = Path(dbt_environment(home)["DBT_TARGET_PATH"])
    nodes = json.loads((target / "manifest.json").read_text())["nodes"]
    built = [
        nodes.get(result["unique_id"])
        for result in json.loads((target / "run_results.json").read_text())["results"]
    ]
    return [
        f"create or replace table {node['relation_name']} as {node['compiled_code']}"
        for node in built
        if node
        and (node["name"] == "dq_spike" or node["name"].startswith("int_spike_"))
        and node["config"]["materialized"] == "table"
    ]


def run_sql(connection: duckdb.DuckDBPyConnection, statements: list[str]) -> set[int]:
    for statement in statements:
        connection.execute(statement)
    return {row for (row,) in connection.execute("select source_row - 1 from scratch.dq_spike").fetchall()}


def run_pandas(file: Path) -> set[int]:
    trades = pd.read_parquet(file, columns=PEER_COLUMNS, read_dictionary=["symbol"])
    return set(pandas_spikes(trades.rename(columns={"symbol": "tape_id", "ts": "event_ns"})).index)


def run_polars(file: Path) -> set[int]:
    trades = pl.scan_parquet(file).select(
        "price", tape_id=pl.col("symbol").cast(pl.Categorical), event_ns="ts"
    )
    return set(polars_spikes(trades.with_row_index())["index"])


def measure(run: Callable[[], set[int]], repeats: int) -> tuple[set[int], float, float]:
    """The flagged rows, and the least wall and CPU seconds."""
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        flagged = run()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return flagged, min(walls), min(cpus)


def compare(home: Home, trades: pd.DataFrame, repeats: int) -> dict[str, tuple[set[int], float, float]]:
    file = build(home, trades)
    with duckdb.connect() as connection:
        connection.execute(f"attach {literal(home.scratch_database)} as scratch")
        connection.execute(f"attach {literal(home.published)} as tapecheck (read_only)")
        runs = {
            "Tapecheck": partial(run_sql, connection, compiled_statements(home)),
            "Polars": partial(run_polars, file),
            "pandas": partial(run_pandas, file),
        }
        return {name: measure(run, repeats) for name, run in runs.items()}


def main(rows: int = 5_000_000, symbols: int = 500, repeats: int = 3) -> None:
    table = Table("Day", "Way", "Flags", "Seconds", "Ratio", "CPU seconds", "CPU ratio")
    table.title = f"The spike rule on {rows:,} trades in {symbols} symbols"
    for day, volatility in VOLATILITIES.items():
        with tempfile.TemporaryDirectory() as folder:
            results = compare(Home.at(folder), simulate_trades(rows, symbols, volatility), repeats)
        our_rows, our_wall, our_cpu = results["Tapecheck"]
        for name, (flagged, wall, cpu) in results.items():
            if flagged != our_rows:
                raise SystemExit(
                    f"On the {day} day, {name} differs on rows {sorted(flagged ^ our_rows)[:20]}"
                )
            figures = (wall, wall / our_wall, cpu, cpu / our_cpu)
            table.add_row(day, name, str(len(flagged)), *(f"{figure:.2f}" for figure in figures))
    Console().print(table)


if __name__ == "__main__":
    typer.run(main)
