"""A year of unadjusted daily bars, with the two classic ways to a false return: a split, and pesos."""

from datetime import datetime, time

import numpy as np
import pandas as pd

from tapecheck.demo.ticks import SOUND_DATE
from tapecheck.home import Home
from tapecheck.simulator.deliveries import write_delivery
from tapecheck.simulator.market import NEW_YORK

SOURCE = "daily-vendor"
SPLIT_SYMBOL, SPLIT_DATE, SPLIT_RATIO = "TENX", "2025-06-10", 10
PESO_SYMBOL, PESO_DATES, PESOS_PER_DOLLAR = "MEXI", ["2025-03-11", "2025-03-12", "2025-03-13"], 20.2
# The first close, and the true return from there to the last.
YEARS = {SPLIT_SYMBOL: (900.0, 0.10), PESO_SYMBOL: (42.0, 0.06)}
HOLIDAYS = ["01-01", "01-09", "01-20", "02-17", "04-18", "05-26", "06-19", "07-04", "09-01", "11-27", "12-25"]
PRICES = ["open", "high", "low", "close"]


def write_daily_bars(home: Home) -> None:
    rng = np.random.default_rng(4)
    bars = pd.concat([_true_year(rng, symbol, *year) for symbol, year in YEARS.items()], ignore_index=True)

    after_split = (bars.symbol == SPLIT_SYMBOL) & (bars.date >= SPLIT_DATE)
    bars.loc[after_split, PRICES] /= SPLIT_RATIO
    bars.loc[after_split, "volume"] *= SPLIT_RATIO
    in_pesos = (bars.symbol == PESO_SYMBOL) & bars.date.isin(PESO_DATES)
    bars.loc[in_pesos, PRICES] *= PESOS_PER_DOLLAR
    bars.loc[in_pesos, "currency"] = "MXN"

    split = {"symbol": SPLIT_SYMBOL, "ex_date": SPLIT_DATE, "action": "split"}
    actions = pd.DataFrame([split | {"new_shares": SPLIT_RATIO, "old_shares": 1}])
    delivered_at = datetime.combine(SOUND_DATE, time(18), NEW_YORK).isoformat()
    for feed, rows in (("daily_bars", bars.round(2)), ("corporate_actions", actions)):
        folder = home.inbox / SOURCE / "2025"
        write_delivery(folder, rows, source=SOURCE, feed=feed, delivered_at=delivered_at, backfill=True)


def _true_year(rng: np.random.Generator, symbol: str, first_close: float, gain: float) -> pd.DataFrame:
    holidays = [f"2025-{day}" for day in HOLIDAYS]
    dates = pd.bdate_range("2024-12-31", "2025-12-31", freq="C", holidays=holidays)
    moves = rng.normal(0, 0.012, len(dates) - 1)
    moves += (np.log1p(gain) - moves.sum()) / len(moves)
    close = first_close * np.exp(np.concatenate([[0], moves.cumsum()]))
    opening = np.concatenate([[first_close], close[:-1]]) * np.exp(rng.normal(0, 0.003, len(dates)))
    return pd.DataFrame(
        {
            "symbol": symbol,
            "date": dates.strftime("%Y-%m-%d"),
            "open": opening,
            "high": np.maximum(opening, close) * rng.uniform(1.001, 1.01, len(dates)),
            "low": np.minimum(opening, close) / rng.uniform(1.001, 1.01, len(dates)),
            "close": close,
            "volume": rng.integers(800_000, 1_500_000, len(dates)),
            "currency": "USD",
        }
    )
