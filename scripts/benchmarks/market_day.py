"""A seeded session of trades and quotes at any size, with a few defects of each of the first seven kinds."""

import datetime as dt
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
from numpy.typing import NDArray

CALM, VOLATILE = 1e-4, 5e-4  # deviations of the log price, from one trade to the next
SESSION_NS = 23_400 * 10**9
SILENCE_NS = 90 * 10**9
TRADES_PER_SPIKE = 10_000
ROWS_PER_DEFECT = 100_000
SOURCE, REFERENCE = "recorder", "vendor"


@dataclass(frozen=True)
class MarketDay:
    trades: int
    quotes: int
    symbols: int = 500
    volatility: float = CALM
    # The busiest symbol's share of the rows. Without it, 500 symbols give that one 8%.
    top_share: float | None = None
    date: dt.date = dt.date(2026, 9, 22)

    def tapes(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Trades and quotes in time order. A few symbols hold most rows, and all crowd the open and the close."""
        rng = np.random.default_rng(self.date.toordinal())
        weights = np.arange(1, self.symbols + 1) ** -0.8
        if self.top_share:
            weights[0] = weights[1:].sum() * self.top_share / (1 - self.top_share)
        names = pl.Enum([f"S{number:03}" for number in range(self.symbols)])
        counts = (rng.multinomial(rows, weights / weights.sum()) for rows in (self.trades, self.quotes))
        by_symbol = [
            [
                frame.select(pl.lit(name, names).alias("symbol"), pl.all())
                for frame in self._symbol(rng, *sizes)
            ]
            for name, *sizes in zip(
                names.categories, np.linspace(20, 300, self.symbols), *counts, strict=True
            )
        ]
        trades, quotes = (
            pl.concat(frames).sort("ts", maintain_order=True) for frames in zip(*by_symbol, strict=True)
        )
        return _damaged_trades(rng, trades), _damaged_quotes(rng, quotes)

    def _symbol(
        self, rng: np.random.Generator, price: float, trades: int, quotes: int
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """One path of the bid. Each trade meets the quote in force, on either side."""
        steps = quotes or trades
        times = self._times(rng, steps)
        moves = rng.normal(0, self.volatility * np.sqrt(trades / max(steps, 1)), steps)
        bid = (price * np.exp(moves.cumsum())).round(2)
        ask = (bid + rng.integers(1, 4, steps) / 100).round(2)
        met = np.sort(rng.choice(steps, min(trades, steps), replace=False))
        traded = {
            "ts": times[met],
            "price": np.where(rng.random(len(met)) < 0.5, bid[met], ask[met]),
            "size": rng.geometric(0.01, len(met)),
        }
        sizes = {name: 100 * rng.geometric(0.2, steps) for name in ("bid_size", "ask_size")}
        return pl.DataFrame(traded), pl.DataFrame({"ts": times, "bid": bid, "ask": ask, **sizes})[:quotes]

    def _times(self, rng: np.random.Generator, count: int) -> NDArray[np.int64]:
        opening = dt.datetime.combine(self.date, dt.time(9, 30), ZoneInfo("America/New_York"))
        evenly = np.sort(rng.random(count))
        shares = evenly - np.sin(2 * np.pi * evenly) / 10
        return int(opening.timestamp()) * 10**9 + (shares * (SESSION_NS - 1)).astype(np.int64)

    def deliver(self, inbox: Path, suffix: str = "parquet", *, with_companions: bool = True) -> None:
        """Writes FEED.SUFFIX with its manifest. The companions are busts, and a vendor's copy of some trades."""
        inbox.mkdir(parents=True, exist_ok=True)
        trades, quotes = self.tapes()
        deliver_rows(inbox, f"trades.{suffix}", trades, feed="trades", contiguous="seq")
        if self.quotes:
            deliver_rows(inbox, f"quotes.{suffix}", quotes, feed="quotes", contiguous="seq")
        if with_companions:
            busts = trades.gather_every(ROWS_PER_DEFECT, 7).select("symbol", "trade_id", date=self.date)
            deliver_rows(inbox, f"busts.{suffix}", busts, feed="busts")
            copy = trades.filter(pl.col("symbol").to_physical() % 20 == 19, pl.col("trade_id") % 1000 > 0)
            fields = {"source": REFERENCE, "feed": "trades", "role": "reference"}
            deliver_rows(inbox, f"reference.{suffix}", copy.drop("seq"), **fields)


def _picked(rng: np.random.Generator, frame: pl.DataFrame, one_in: int) -> NDArray[np.int64]:
    return rng.choice(frame.height, -(-frame.height // one_in), replace=False)


def _numbered(frame: pl.DataFrame) -> pl.DataFrame:
    """Two hundred numbers are missing in the middle."""
    number = pl.int_range(1, frame.height + 1)
    return frame.with_columns(seq=number + 200 * (number > frame.height // 2))


def with_planted_spikes(rng: np.random.Generator, trades: pl.DataFrame) -> pl.DataFrame:
    price, spiked = trades["price"].to_numpy().copy(), _picked(rng, trades, TRADES_PER_SPIKE)
    price[spiked] = (price[spiked] * rng.choice([0.1, 0.98, 1.02, 10], len(spiked))).round(2)
    return trades.with_columns(price=price)


def _damaged_trades(rng: np.random.Generator, trades: pl.DataFrame) -> pl.DataFrame:
    price, size = (
        with_planted_spikes(rng, trades)["price"].to_numpy().copy(),
        trades["size"].to_numpy().copy(),
    )
    price[_picked(rng, trades, ROWS_PER_DEFECT)] = 0
    size[_picked(rng, trades, ROWS_PER_DEFECT)] = -100
    return _numbered(trades.with_columns(price=price, size=size, trade_id=pl.int_range(1, trades.height + 1)))


def _damaged_quotes(rng: np.random.Generator, quotes: pl.DataFrame) -> pl.DataFrame:
    bid, ask = quotes["bid"].to_numpy().copy(), quotes["ask"].to_numpy().copy()
    crossed, spiked, negative = (_picked(rng, quotes, ROWS_PER_DEFECT) for _ in range(3))
    bid[crossed] = (ask[crossed] + 0.01).round(2)
    bid[spiked], ask[spiked] = (bid[spiked] * 1.05).round(2), (ask[spiked] * 1.05).round(2)
    bid[negative] = -1
    since_midday = pl.col("ts") - pl.col("ts").min() - SESSION_NS // 2
    is_silent = (pl.col("symbol").to_physical() % 50 == 1) & since_midday.is_between(0, SILENCE_NS)
    return _numbered(quotes.with_columns(bid=bid, ask=ask).filter(~is_silent))


def deliver_rows(inbox: Path, name: str, rows: pl.DataFrame, **fields: Any) -> None:
    rows = rows.cast({"symbol": pl.String})
    if name.endswith(".parquet"):
        rows.write_parquet(inbox / name, compression="snappy", row_group_size=250_000)
    elif name.endswith(".gz"):
        rows.write_csv(inbox / name, compression="gzip", compression_level=1)
    else:
        rows.write_csv(inbox / name)
    manifest = {"source": SOURCE, "files": [{"path": name}], **fields}
    (inbox / f"{name}.manifest.json").write_text(json.dumps(manifest))
