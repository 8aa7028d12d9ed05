"""Times the first build of decades of daily bars, and one more day of them, against an idle build."""

import json
import shutil
from functools import partial
from pathlib import Path

import duckdb
import exchange_calendars
import numpy as np
import pandas as pd

from benchmarks.comparison import print_costs
from benchmarks.timing import time_build, time_call
from tapecheck.home import Home

SYMBOLS, YEARS, LAST_YEAR = 500, 25, 2025
SESSIONS_PER_DIVIDEND = 63
SYMBOLS_PER_SLIP = 50


def simulate_symbol(number: int, dates: pd.DatetimeIndex) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Unadjusted bars with fat tails, two splits and quarterly dividends, and the list of those actions."""
    rng, days = np.random.default_rng(number), len(dates)
    noise = rng.uniform(0.007, 0.02)
    moves = noise * rng.standard_t(4, days)
    close = 60 * np.exp((moves - moves.mean()).cumsum() / 1.2)
    opening = np.roll(close, 1) * np.exp(rng.normal(0, noise / 3, days))
    opening[0] = close[0]
    high = np.maximum(opening, close) * (1 + noise * rng.random(days))
    low = np.minimum(opening, close) * (1 - noise * rng.random(days))
    prices = pd.DataFrame({"open": opening, "high": high, "low": low, "close": close})

    split_days = rng.choice(np.arange(1, days, 30), 2, replace=False)
    shares_to_come = 2.0 ** (np.arange(days)[:, None] < split_days).sum(axis=1)
    prices = prices.mul(shares_to_come, axis="index")
    paid = prices.close[SESSIONS_PER_DIVIDEND::SESSIONS_PER_DIVIDEND] / 250
    if number % SYMBOLS_PER_SLIP == 0:
        prices.loc[days // 2] *= 100
    volume = (rng.lognormal(14, 0.4, days) / shares_to_come).round()
    actions = [
        pd.DataFrame(
            {"ex_date": dates.date[split_days], "action": "split", "new_shares": 2, "old_shares": 1}
        ),
        pd.DataFrame({"ex_date": dates.date[paid.index], "action": "dividend", "amount": paid.round(4)}),
    ]
    symbol = f"S{number:03}"
    bars = prices.round(2).assign(symbol=symbol, date=dates.date, volume=volume)
    return bars, pd.concat(actions).assign(symbol=symbol)


def deliver(inbox: Path, name: str, feed: str, rows: pd.DataFrame, **fields: object) -> None:
    rows.to_csv(inbox / f"{name}.csv", index=False)
    manifest = {"source": "benchmark", "feed": feed, "files": [{"path": f"{name}.csv"}], **fields}
    (inbox / f"{name}.manifest.json").write_text(json.dumps(manifest))


def write_history(inbox: Path, later: Path, symbols: int, years: int, nights: int = 1) -> None:
    """The history goes into `inbox`, but for its last days, which are a delivery each in `later`."""
    first_day, last_day = f"{LAST_YEAR - years + 1}-01-01", f"{LAST_YEAR}-12-31"
    dates = exchange_calendars.get_calendar("XNYS", start=first_day, end=last_day).sessions
    simulated = zip(*(simulate_symbol(number, dates) for number in range(symbols)), strict=True)
    bars, actions = map(pd.concat, simulated)
    deliver(inbox, "actions", "corporate_actions", actions, backfill=True)
    deliver(inbox, "history", "daily_bars", bars[bars.date < dates.date[-nights]], backfill=True)
    for day in dates.date[-nights:]:
        deliver(later, str(day), "daily_bars", bars[bars.date == day], delivered_at=f"{day}T23:00:00Z")


def report(folder: Path, symbols: int = SYMBOLS, years: int = YEARS) -> None:
    home, later = Home.at(folder), folder / "later"
    home.inbox.mkdir()
    later.mkdir()
    time_build(home)
    time_call(partial(write_history, home.inbox, later, symbols, years))
    first, idle = time_build(home), time_build(home)
    shutil.copytree(later, home.inbox, dirs_exist_ok=True)
    nightly = time_build(home)
    with duckdb.connect(home.published, read_only=True) as published:
        [(bars, errors, newest)] = published.execute(f"""
            select count(*), count(*) filter (has_error), count(*) filter (date = '{LAST_YEAR}-12-31')
            from daily_bar_versions
            where is_promoted
        """).fetchall()
    if errors != len(range(0, symbols, SYMBOLS_PER_SLIP)):
        raise SystemExit(f"{errors} bars have errors, which is not the number that was planted.")
    if newest != symbols:
        raise SystemExit(f"Only {newest} of the {symbols} new bars were published.")
    print_costs(
        f"{bars:,} daily bars",
        {"a build with nothing new": idle, "their first build": first, "a new bar of each symbol": nightly},
    )
