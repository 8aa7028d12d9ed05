"""What a delivery of records adds to a build, when it is compared with one of the same size."""

import json
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.comparison import print_costs
from benchmarks.timing import time_build, time_call
from tapecheck.home import Home
from tapecheck.sql import literal

RECORDS, FIELDS = 1_000_000, 30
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


def measure(home: Home, records: int) -> tuple[float, float]:
    """Returns the seconds, and the CPU seconds, that the second delivery adds."""
    home.inbox.mkdir(parents=True)
    time_call(partial(deliver, home, records, day=1))
    time_build(home)
    idle = time_build(home)
    time_call(partial(deliver, home, records, day=2))
    second = time_build(home)
    with duckdb.connect(home.published, read_only=True) as published:
        [(changed,)] = published.sql(
            "select value from drift_metrics where field = 'field_1' and metric = 'changed'"
        ).fetchall()
    print_costs(
        f"{records:,} records: {changed:.1%} changed, of 5% planted",
        {"a build with nothing new": idle, "the second delivery": second},
    )
    return second.seconds - idle.seconds, second.cpu_seconds - idle.cpu_seconds


def report(folder: Path, records: int = RECORDS) -> None:
    few, many = (measure(Home.at(folder / str(count)), count) for count in (records, 10 * records))
    print(
        f"Ten times the records add {many[0] / few[0]:.1f} times the time, "
        f"and {many[1] / few[1]:.1f} times the CPU time."
    )
