"""A day of 50 million ticks: the whole build and a scan beside pandas, and the SQL of seven kinds beside Polars."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import duckdb

import tapecheck
from benchmarks.comparison import print_costs, require_same_flags
from benchmarks.day_peers import Flags, pandas_four_kinds, polars_seven_kinds
from benchmarks.market_day import SOURCE, VOLATILE, MarketDay
from benchmarks.rule_sql import rule_flags, rule_steps
from benchmarks.timing import Cost, time_build, time_call
from tapecheck.home import Home
from tapecheck.sql import literal

FOUR_KINDS = ["spike", "stale", "crossed", "bounds"]
SEVEN_KINDS = [*FOUR_KINDS, "sequence", "busted", "cross_source"]
FULL_DAY = MarketDay(trades=10_000_000, quotes=40_000_000)


def build_day(home: Home, day: MarketDay, suffix: str = "parquet", **variables: str) -> Cost:
    return build_delivered(home, partial(day.deliver, suffix=suffix), **variables)


def build_delivered(home: Home, deliver: Callable[[Path], None], **variables: str) -> Cost:
    """The build that takes deliveries from the inbox to published, in a home that has been built empty."""
    home.config.mkdir(parents=True)
    # The planted gap, and one planted error in a small file, must not hold their deliveries.
    (home.config / "sources.csv").write_text(f"source,max_gaps,max_error_share\n{SOURCE},1,0.1\n")
    time_build(home)
    time_call(partial(deliver, home.inbox))
    os.sync()  # Else the build shares the machine with the flushing of its own input.
    cost = time_build(home, **variables)
    with duckdb.connect(home.published, read_only=True) as published:
        if held := published.sql(
            "select reason from datasets where state not in ('promoted', 'validated')"
        ).fetchall():
            raise SystemExit(f"The day did not pass the gate: {held}")
    return cost


def read_files(inbox: Path) -> None:
    """Decodes every value, and keeps none."""
    for file in inbox.glob("*.parquet"):
        duckdb.execute(f"select max(columns(*)) from read_parquet({literal(file)})").fetchall()


def scan_day(home: Home) -> None:
    files = {feed: home.inbox / f"{feed}.parquet" for feed in ("trades", "quotes")}
    if not tapecheck.scan(files, config=home.config, source=SOURCE, contiguous="seq").ok:
        raise SystemExit("The day did not pass the scan.")


def compare_sql(home: Home, name: str) -> None:
    ours, our_cost = time_call(partial(rule_flags, home, SEVEN_KINDS, rule_steps(SEVEN_KINDS)), 2)
    theirs, their_cost = time_call(partial(polars_seven_kinds, home.inbox), 2)
    require_same_flags(ours, theirs, "Polars")
    print_costs(f"Seven kinds on {name}: {len(ours):,} flags", {"Tapecheck": our_cost, "Polars": their_cost})


def time_pandas(home: Home, flags: Flags, *, with_mid_quotes: bool) -> Cost:
    theirs, cost = time_call(partial(pandas_four_kinds, home.inbox, with_mid_quotes=with_mid_quotes))
    ours = {flag for flag in flags if with_mid_quotes or flag[:2] != ("spike", "quotes")}
    require_same_flags(ours, theirs, "pandas")
    return cost


def report(folder: Path) -> None:
    calm, volatile = Home.at(folder / "calm_day"), Home.at(folder / "volatile_day")
    calm_build = build_day(calm, FULL_DAY)
    compare_sql(calm, "a calm day")
    flags, _ = time_call(partial(rule_flags, calm, FOUR_KINDS))
    costs = {
        "pandas: four kinds": time_pandas(calm, flags, with_mid_quotes=False),
        "pandas: four kinds, with spikes in mid-quotes": time_pandas(calm, flags, with_mid_quotes=True),
        "DuckDB: only reading the files": time_call(partial(read_files, calm.inbox), 2)[1],
        "tapecheck.scan": time_call(partial(scan_day, calm))[1],
        "dbt build": calm_build,
        "dbt build, with nothing new": time_build(calm),
        "dbt build, of the volatile day": build_day(volatile, replace(FULL_DAY, volatility=VOLATILE)),
    }
    compare_sql(volatile, "a volatile day")
    print_costs(f"The whole build of {FULL_DAY.trades + FULL_DAY.quotes:,} rows", costs)
