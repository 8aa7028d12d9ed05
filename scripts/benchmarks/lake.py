"""A lake of ticks that is checked where it lies: the size of a home that keeps only flags, and what its builds cost.

python -m benchmarks.lake --sessions 2 --rows 100000 runs it at another size.
"""

import json
import os
import tempfile
from functools import partial
from pathlib import Path

import duckdb
import exchange_calendars
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.comparison import print_costs
from benchmarks.market_day import SOURCE, MarketDay
from benchmarks.timing import time_build, time_call
from tapecheck.home import Home

SESSIONS, ROWS, SYMBOLS = 10, 5_000_000, 500
_FLAGS = "select flag_id, severity, detail from triage order by all"


def write_lake(lake: Path, sessions: int, rows: int, symbols: int) -> None:
    calendar = exchange_calendars.get_calendar("XNYS", start="2000-01-01", end=MarketDay.date)
    for session in calendar.sessions[-sessions:]:
        day = MarketDay(rows // 5, rows - rows // 5, symbols, date=session.date())
        day.deliver(lake / str(day.date), with_companions=False)


def _home_over(lake: Path, folder: Path, keep: str) -> Home:
    home = Home.at(folder)
    home.inbox.mkdir(parents=True)
    home.config.mkdir()
    (home.config / "allowed_folders.txt").write_text(str(lake))
    (home.config / "sources.csv").write_text(f"source,keep\n{SOURCE},{keep}\n")
    for path in lake.glob("*/*.manifest.json"):
        manifest = json.loads(path.read_bytes())
        manifest["files"] = [{"path": str(path.with_name(file["path"]))} for file in manifest["files"]]
        (home.inbox / f"{path.parent.name}-{path.name}").write_text(json.dumps(manifest))
    return home


def _flags(home: Home) -> list[tuple[str, ...]]:
    with duckdb.connect(home.published, read_only=True) as published:
        # The gate holds each delivery for its planted gap in the numbers.
        if published.execute("from datasets where state not in ('promoted', 'quarantined')").fetchall():
            raise SystemExit("Some of the lake was not checked.")
        return published.execute(_FLAGS).fetchall()


def _bytes_of(folder: Path) -> int:
    """canonical/ links to the store's files, which count once."""
    return sum(
        {path.stat().st_ino: path.stat().st_size for path in folder.rglob("*") if path.is_file()}.values()
    )


def _home_bytes(home: Home) -> int:
    """With dbt's target folder, which these homes share."""
    return _bytes_of(home.root) + _bytes_of(Path(os.environ["DBT_TARGET_PATH"]))


def _print_sizes(title: str, sizes: dict[str, int]) -> None:
    """Shares are of the first."""
    first = next(iter(sizes.values()))
    table = Table("", "MB", "Share", title=title)
    for name, size in sizes.items():
        table.add_row(name, f"{size / 1e6:,.1f}", f"{size / first:.1%}")
    Console(width=120).print(table)


def report(folder: Path, sessions: int = SESSIONS, rows: int = ROWS, symbols: int = SYMBOLS) -> None:
    lake = folder / "lake"
    time_call(partial(write_lake, lake, sessions, rows, symbols))
    time_build(_home_over(folder / "nothing", folder / "empty", "flags"))  # dbt parses the project.
    of_rows, of_flags = (_home_over(lake, folder / keep, keep) for keep in ("rows", "flags"))
    costs = {"keep: rows, the first": time_build(of_rows), "keep: flags, the first": time_build(of_flags)}
    flags = _flags(of_flags)
    if not flags or flags != _flags(of_rows):
        raise SystemExit("The two homes have different flags, or none.")
    sizes = {
        "the lake": _bytes_of(lake),
        "keep: rows": _home_bytes(of_rows),
        "keep: flags": _home_bytes(of_flags),
    }
    costs["keep: flags, with nothing new"] = time_build(of_flags)
    (of_flags.config / "rule_parameters.csv").write_text("rule,name,value\nstale,max_gap_seconds,45\n")
    costs["keep: flags, after a changed rule"] = time_build(of_flags)
    sizes["keep: flags, after a changed rule"] = _home_bytes(of_flags)
    _print_sizes(f"{sessions:,} sessions of {rows:,} ticks, with {len(flags):,} flags", sizes)
    print_costs("Builds over that lake", costs)


def main(sessions: int = SESSIONS, rows: int = ROWS, symbols: int = SYMBOLS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DBT_TARGET_PATH"] = str(Path(folder) / "target")
        report(Path(folder), sessions, rows, symbols)


if __name__ == "__main__":
    typer.run(main)
