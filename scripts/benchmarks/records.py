"""What a delivery of records adds to a build, when it is compared with one of the same size."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from tapecheck.home import Home
from tapecheck.runner import DBT, dbt_environment
from tapecheck.sql import literal

FIELDS = 30
# The id aside, the fields take these kinds in turn. {draw} changes for one value in twenty each day.
KINDS = (
    "{draw} % 100000",
    "({draw} % 1000000) / 100",
    "'band ' || {draw} % 8",
    "'name ' || {draw} % 10000000",
    "{draw} % 3 = 0",
    "if({draw} % 4 = 0, null, {draw} % 1000000000)",
)


def deliver(home: Home, records: int, day: int) -> None:
    columns = []
    for field in range(1, FIELDS):
        draw = f"hash(id, {field}, if(hash(id, -{field}) % 20 = 0, {day}, 0))"
        columns.append(f"{KINDS[field % len(KINDS)].format(draw=draw)} as field_{field}")
    first = day * records // 200
    duckdb.execute(f"""
        copy (select id, {", ".join(columns)} from range({first}, {first + records}) as ids (id))
        to {literal(home.inbox / f"{day}.parquet")}
    """)
    manifest = {
        "source": "vendor",
        "feed": "records",
        "record_id": "id",
        "files": [{"path": f"{day}.parquet"}],
        "delivered_at": f"2026-09-0{day}T06:00:00Z",
    }
    (home.inbox / f"{day}.manifest.json").write_text(json.dumps(manifest))


def build(home: Home) -> tuple[float, float]:
    """Returns the seconds, and the peak resident memory in GB."""
    started = time.perf_counter()
    command = [*DBT, "build", "--quiet", "--exclude-resource-type", "test"]
    _, status, usage = os.wait4(subprocess.Popen(command, env=dbt_environment(home)).pid, 0)
    if status:
        raise SystemExit("The build failed.")
    unit = 1 if os.uname().sysname == "Darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * unit / 1e9


def measure(folder: Path, records: int) -> float:
    home = Home.at(folder)
    home.inbox.mkdir()
    deliver(home, records, day=1)
    build(home)
    idle_seconds, idle_memory = build(home)
    deliver(home, records, day=2)
    seconds, memory = build(home)
    with duckdb.connect(home.published, read_only=True) as published:
        [(changed,)] = published.sql(
            "select value from drift_metrics where field = 'field_1' and metric = 'changed'"
        ).fetchall()
    print(
        f"{records:>12,} records: adds {seconds - idle_seconds:.1f} s to an idle build's {idle_seconds:.1f} s, "
        f"and peaks at {memory:.2f} GB against {idle_memory:.2f} GB. Values changed: {changed:.1%}, of 5% planted."
    )
    return seconds - idle_seconds


def main(
    records: int = 1_000_000,
    factor: Annotated[int, typer.Option(help="The second size, as a multiple. 1 leaves it out.")] = 10,
) -> None:
    added = []
    for size in sorted({records, records * factor}):
        with tempfile.TemporaryDirectory() as folder:
            added.append(measure(Path(folder), size))
    if factor > 1:
        print(f"{factor} times the records take {added[1] / added[0]:.1f} times as long.")


if __name__ == "__main__":
    typer.run(main)
