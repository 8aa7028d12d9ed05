"""What a file costs beside its rows, and how fast gzip CSV goes in."""

import shutil
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.comparison import print_costs
from benchmarks.day import build_day, build_delivered
from benchmarks.market_day import MarketDay, deliver_rows
from benchmarks.timing import time_build, time_call
from tapecheck.home import Home
from tapecheck.sql import literal

SMALL_FILES, ROWS_PER_FILE = 2_000, 200
SMALL_DAY = MarketDay(trades=SMALL_FILES * ROWS_PER_FILE, quotes=0, symbols=SMALL_FILES)
GZIP_DAY = MarketDay(trades=4_000_000, quotes=16_000_000)


def deliver_trades(inbox: Path, suffix: str, *, by_symbol: bool) -> None:
    inbox.mkdir(parents=True, exist_ok=True)
    trades = SMALL_DAY.tapes()[0].drop("seq")
    for number, rows in enumerate(trades.partition_by("symbol") if by_symbol else [trades]):
        deliver_rows(inbox, f"trades_{number}.{suffix}", rows, feed="trades")


def read_text(inbox: Path) -> None:
    """Types every value, and keeps none."""
    for file in inbox.glob("*.csv.gz"):
        duckdb.execute(f"select max(columns(*)) from read_csv({literal(file)})").fetchall()


def report_small_files(folder: Path, suffix: str) -> None:
    one, many = (
        build_delivered(Home.at(folder / name), partial(deliver_trades, suffix=suffix, by_symbol=by_symbol))
        for name, by_symbol in (("one", False), ("many", True))
    )
    print_costs(f"{SMALL_DAY.trades:,} trades as {suffix}", {"one file": one, f"{SMALL_FILES:,} files": many})
    print(f"Each further file costs {1000 * (many.seconds - one.seconds) / SMALL_FILES:.1f} ms.")
    shutil.rmtree(folder)


def report_gzip(home: Home) -> None:
    build, idle = build_day(home, GZIP_DAY, "csv.gz"), time_build(home)
    read = time_call(partial(read_text, home.inbox), 2)[1]
    costs = {"DuckDB: only reading the files": read, "dbt build": build, "dbt build, with nothing new": idle}
    print_costs(f"{GZIP_DAY.trades + GZIP_DAY.quotes:,} rows of gzip CSV", costs)
    print(
        f"Beyond an idle build, they take {(build.seconds - idle.seconds) / read.seconds:.1f} times the read."
    )


def report(folder: Path) -> None:
    for suffix in ("parquet", "csv"):
        report_small_files(folder / suffix, suffix)
    report_gzip(Home.at(folder / "gzip"))
