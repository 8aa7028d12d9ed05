"""A year of minute bars: its first build, one more day on top of it, and a scan of one symbol's year.

python -m benchmarks.bars --symbols 5 --sessions 10 runs it at another size.
"""

import datetime as dt
import os
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import duckdb
import exchange_calendars
import numpy as np
import polars as pl
import typer

from benchmarks.comparison import print_costs
from benchmarks.day import build_day
from benchmarks.market_day import SOURCE, MarketDay, deliver_rows
from benchmarks.timing import Cost, time_build, time_call, time_command
from tapecheck.home import Home
from tapecheck.simulator.bars import simulate_minutes

SYMBOLS, SESSIONS = 500, 252
LAST_SESSION = dt.date(2026, 9, 22)
MINUTE_NS = 60 * 10**9
# The day of ticks has as many rows as the full year has bars, 50 million, and shrinks with it.
TICKS_PER_SYMBOL_SESSION = 50_000_000 / (SYMBOLS * SESSIONS)
SYMBOLS_PER_SLIP = 50
SCANS = 3


def _minutes(sessions: int) -> list[np.ndarray]:
    """The starts of the bars of each of the last sessions."""
    calendar = exchange_calendars.get_calendar("XNYS", start="2000-01-01", end=LAST_SESSION)
    hours = calendar.schedule.tail(sessions)
    return [
        np.arange(start.value, end.value, MINUTE_NS)
        for start, end in zip(hours.open, hours.close, strict=True)
    ]


def _symbol(number: int, starts: Sequence[np.ndarray]) -> pl.DataFrame:
    """One symbol in fifty has a bar at ten times its price."""
    bars = simulate_minutes(np.random.default_rng(number), np.concatenate(starts), 20 + number / 2)
    if number % SYMBOLS_PER_SLIP == 0:
        bars.loc[len(starts[0]) // 2, ["open", "high", "low", "close"]] *= 10
    return pl.from_pandas(bars).with_columns(symbol=pl.lit(f"S{number:03}"))


def deliver_year(inbox: Path, later: Path, symbols: int, sessions: int) -> None:
    """A file for each symbol. The session after them is one file of all symbols, in the folder `later`."""
    starts, last_days = _minutes(sessions + 1), []
    for number in range(symbols):
        bars, last = _symbol(number, starts), len(starts[-1])
        deliver_rows(inbox, f"S{number:03}.parquet", bars[:-last], feed="intraday_bars", backfill=True)
        last_days.append(pl.DataFrame(bars[-last:].to_dict(as_series=False)))  # A slice would keep the year.
    deliver_rows(later, "day.parquet", pl.concat(last_days), feed="intraday_bars", backfill=True)


def _empty_home(folder: Path) -> Home:
    home = Home.at(folder)
    home.inbox.mkdir(parents=True)
    time_build(home)
    return home


def _build_with(home: Home, folder: Path) -> Cost:
    for file in folder.iterdir():
        (home.inbox / file.name).write_bytes(file.read_bytes())
    return time_build(home)


def _require_planted_errors(home: Home, symbols: int) -> int:
    """Returns the number of bars."""
    with duckdb.connect(home.published, read_only=True) as published:
        [(bars, held)] = published.execute(
            "select sum(rows), count(*) filter (state != 'promoted') from datasets where source = ?", [SOURCE]
        ).fetchall()
        [(found,)] = published.execute(
            "select count(distinct symbol) from triage where kind = 'bad_bar' and severity = 'error'"
        ).fetchall()
    if held or found != len(range(0, symbols, SYMBOLS_PER_SLIP)):
        raise SystemExit(
            f"{held} deliveries were held, and {found} symbols have bad bars, which is not as planted."
        )
    return int(bars)


def _scan(file: Path) -> Cost:
    """The quickest of a few, without what it prints."""
    command = [sys.executable, "-c", "import sys, tapecheck; tapecheck.scan(sys.argv[1])", str(file)]
    return min(time_command(command, os.environ) for _ in range(SCANS))


def report(folder: Path, symbols: int = SYMBOLS, sessions: int = SESSIONS) -> None:
    year, later = _empty_home(folder / "year"), folder / "later"
    later.mkdir()
    time_call(partial(deliver_year, year.inbox, later, symbols, sessions))
    first = time_build(year)
    bars = _require_planted_errors(year, symbols)
    ticks = round(TICKS_PER_SYMBOL_SESSION * symbols * sessions)
    of_ticks = build_day(Home.at(folder / "ticks"), MarketDay(ticks // 5, ticks - ticks // 5, symbols))
    print_costs(
        f"The first build of {bars:,} minute bars in {symbols:,} files",
        {f"a day of {ticks:,} ticks": of_ticks, "the bars": first},
    )
    print_costs(
        "One more day of bars",
        {
            "in an empty home": _build_with(_empty_home(folder / "empty"), later),
            f"on top of {sessions:,} sessions": _build_with(year, later),
        },
    )
    _require_planted_errors(year, symbols)
    one_symbol, few = year.inbox / "S000.parquet", folder / "few.parquet"
    pl.read_parquet(one_symbol, n_rows=10).write_parquet(few)
    print_costs(
        "A scan of one symbol, in a new process",
        {"start-up: ten bars": _scan(few), f"{sessions:,} sessions": _scan(one_symbol)},
    )


def main(symbols: int = SYMBOLS, sessions: int = SESSIONS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DBT_TARGET_PATH"] = str(Path(folder) / "target")
        report(Path(folder), symbols, sessions)


if __name__ == "__main__":
    typer.run(main)
