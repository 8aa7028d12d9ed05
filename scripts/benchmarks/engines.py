"""Two sizes of day on DuckDB and on Spark: the time of each, and who spends the CPU time that a further row costs."""

import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import duckdb
import pandas as pd
import psutil
import typer

from benchmarks.market_day import SOURCE, MarketDay
from benchmarks.timing import time_build, time_command
from tapecheck.errors import ConfigError
from tapecheck.home import Home
from tapecheck.spark.requirements import check_requirements
from tapecheck.steps import load_steps

TAPECHECK = str(Path(sys.executable).with_name("tapecheck"))
ENGINES = ("duckdb", "spark")
# Millions of rows. Two cores split both days alike, so that the tasks' fixed cost does not pass for work on rows.
SMALL, LARGE = 4.0, 20.0
TRADES_SHARE = 0.2
SAMPLE_SECONDS = 0.5


def time_engine(home: Home, engine: str) -> dict[str, float]:
    """Nobody waits for Spark's processes, so their CPU time is in no parent's total, and is sampled.

    On one machine, a single Java serves the driver and the tasks. All its time counts as the driver's.
    """
    command = [TAPECHECK, "build", "--engine", engine, "--home", str(home.root)]
    java: dict[psutil.Process, float] = {}
    tasks: dict[psutil.Process, float] = {}
    with ThreadPoolExecutor(1) as pool:
        build = pool.submit(time_command, command, os.environ, quiet=True)
        while not build.done():
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    if process.name() == "java":
                        java[process] = sum(process.cpu_times()[:2])
                    elif "pyspark.daemon" in process.cmdline():
                        tasks[process] = sum(process.cpu_times()[:2])
            time.sleep(SAMPLE_SECONDS)
    cost = build.result()
    return {
        "wall": cost.seconds,
        "driver's CPU": cost.cpu_seconds + sum(java.values()),
        "tasks' CPU": sum(tasks.values()),
    }


def flags(home: Home) -> list[tuple[str, ...]]:
    with duckdb.connect(home.published, read_only=True) as connection:
        return connection.sql("select flag_id, severity, detail from triage order by all").fetchall()


def time_day(folder: Path, millions: float, repeats: int) -> pd.DataFrame:
    """The least of each figure, over first builds of the same files."""
    rows, inbox = millions * 1e6, folder / "inbox"
    MarketDay(int(rows * TRADES_SHARE), int(rows * (1 - TRADES_SHARE))).deliver(inbox)
    runs, raised = [], []
    for engine in ENGINES * repeats:
        home = Home(folder / "home")
        shutil.copytree(inbox, home.inbox, copy_function=os.link)
        home.config.mkdir()
        (home.config / "sources.csv").write_text(f"source,max_gaps\n{SOURCE},1\n")
        runs.append({"engine": engine, **time_engine(home, engine)})
        raised.append(flags(home))
        shutil.rmtree(home.root)
    shutil.rmtree(inbox)
    if not raised[0] or any(each != raised[0] for each in raised):
        raise SystemExit(f"The engines raised different flags on {millions:g}M rows, or none.")
    print(f"{millions:g}M rows: both engines raised the same {len(raised[0]):,} flags.", flush=True)
    return pd.DataFrame(runs).groupby("engine").min()


def report(folder: Path, small: float = SMALL, large: float = LARGE, repeats: int = 2) -> None:
    try:
        check_requirements()
    except ConfigError as lack:
        print(f"The engines were not compared. {lack}")
        return
    # As in any build but the very first, dbt finds the project parsed, and Spark finds it compiled.
    load_steps()
    time_build(Home(folder / "empty"))
    on_small, on_large = (time_day(folder, size, repeats).stack() for size in (small, large))
    per_million = (on_large - on_small) / (large - small)
    table = pd.DataFrame(
        {
            f"{small:g}M rows": on_small,
            f"{large:g}M rows": on_large,
            "fixed": on_small - small * per_million,
            "per million rows": per_million,
        }
    )
    print(f"\nSeconds, on {os.cpu_count()} cores")
    print(table.drop(("duckdb", "tasks' CPU")).to_string(float_format="{:,.2f}".format))
    ratio = on_large["spark", "wall"] / on_large["duckdb", "wall"]
    driver, tasks = per_million["spark", "driver's CPU"], per_million["spark", "tasks' CPU"]
    print(f"\nOn {large:g}M rows, Spark takes {ratio:.2f} times DuckDB's time. The target is at most 2.")
    print(
        f"The driver spends {driver / (driver + tasks):.0%} of a row's CPU time. The target is at most 20%."
    )


def main(small: float = SMALL, large: float = LARGE, repeats: int = 2) -> None:
    """The sizes are millions of rows, a fifth of them trades."""
    if not 0 < small < large or repeats < 1:
        raise typer.BadParameter("--small must be above zero and below --large, and --repeats at least 1.")
    with tempfile.TemporaryDirectory() as name:
        os.environ.setdefault("DBT_TARGET_PATH", f"{name}/target")
        report(Path(name), small, large, repeats)


if __name__ == "__main__":
    typer.run(main)
