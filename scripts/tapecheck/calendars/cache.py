"""Sessions, kept as Parquet in the store so that a build need not import the calendar library."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import duckdb
import pyarrow as pa

from tapecheck import clock
from tapecheck.calendars.venues import (
    DEFAULT_VENUE,
    WEEK_OPENS_UTC_HOUR,
    WEEKDAYS,
    UnknownVenueError,
    calendar_name,
)
from tapecheck.config import Config
from tapecheck.config.files import Closure
from tapecheck.errors import StoreError
from tapecheck.home import Home
from tapecheck.sql import exact_path, literal

# Raise it when schedule.py would give other sessions.
LAYOUT_VERSION = 2
YEARS_AHEAD = 2
MAX_CODE_LENGTH = 32


@dataclass(frozen=True)
class Venue:
    timezone: str
    # How long before local midnight the next date's session opens: seven hours at CME.
    evening_ns: int
    opens_early_only_on_sunday: bool


def find_venue(home: Home, venue: str) -> Venue:
    """Raises UnknownVenueError."""
    name = calendar_name(venue)
    if name == WEEKDAYS:
        return Venue("UTC", (24 - WEEK_OPENS_UTC_HOUR) * 3600 * 10**9, opens_early_only_on_sunday=True)
    return _describe(_schedule_file(home, name))


def sessions(home: Home, config: Config, venues: Iterable[str]) -> pa.Table:
    """One row per venue, spelled as given, and session. A venue without a calendar has no rows."""
    closures = config.lines(Closure)
    for line in closures:
        try:
            _schedule_file(home, calendar_name(line.row.venue))
        except UnknownVenueError as error:
            raise line.mistake("venue", str(error)) from None

    def select(venue: str) -> str:
        name = calendar_name(venue)
        # A closure of XNYS closes the venues that follow its calendar, but not the other way round.
        closed = [line.row.date for line in closures if line.row.venue.upper() in (venue.upper(), name)]
        return f"""
            select {literal(venue)} as venue, * from {_scan(_schedule_file(home, name))}
            where not list_contains([{", ".join(literal(str(day)) for day in closed)}]::date[], session_date)
        """

    selects = []
    for venue in sorted(set(filter(None, venues))):
        try:
            selects.append(select(venue))
        except UnknownVenueError:
            continue
    with duckdb.connect() as connection:
        query = " union all ".join(selects) or f"{select(DEFAULT_VENUE)} limit 0"
        return connection.sql(query).to_arrow_table()


def schedule_sql(home: Home, venue: str) -> str:
    """A relation of the venue's sessions, before any closure."""
    return _scan(_schedule_file(home, calendar_name(venue)))


def _scan(path: Path) -> str:
    return f"read_parquet({literal(exact_path(path))}, hive_partitioning = false)"


@cache
def _describe(path: Path) -> Venue:
    with duckdb.connect() as connection:
        [(timezone, evening_ns)] = connection.execute(f"""
            select any_value(timezone), greatest(mode(day_start_ns - open_ns), 0)
            from (from {_scan(path)} order by session_date desc limit 250)
        """).fetchall()
    return Venue(timezone, evening_ns, opens_early_only_on_sunday=False)


@cache
def _edition() -> str:
    return f"{version('exchange_calendars')}-{version('tzdata')}-{LAYOUT_VERSION}"


def _schedule_file(home: Home, name: str) -> Path:
    stem = name.replace("/", "_")
    if len(stem) > MAX_CODE_LENGTH or not stem.replace("_", "").isalnum():
        raise UnknownVenueError(name)
    last_year = clock.now().year + YEARS_AHEAD
    path = home.store / "calendars" / f"{stem}-{last_year}-{_edition()}.parquet"
    if not path.exists():
        unfinished = path.with_suffix(f".{os.getpid()}.tmp")
        content = _schedule_bytes(name, last_year)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        except OSError as error:
            raise StoreError(f"Cannot write {path}: {error.strerror}. Mend that and build again.") from None
    return path


@cache
def _schedule_bytes(name: str, last_year: int) -> bytes:
    import pyarrow.parquet as pq

    from tapecheck.calendars.schedule import schedule

    sink = pa.BufferOutputStream()
    pq.write_table(schedule(name, last_year), sink)
    return bytes(sink.getvalue())
