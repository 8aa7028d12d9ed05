"""What a faulty recorder makes of a market day, and the list of its faults."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tapecheck.simulator.market import SECOND_NS, MarketDay

GAP_EVENTS = 200
CROSSED_QUOTES = 3
SPIKES = 8
BUSTS = 4
SILENCE_NS = 90 * SECOND_NS
# Keeps the gap and the silence clear of each other and of the day's ends, so that each is one defect.
MARGIN_NS = 10 * SECOND_NS


@dataclass(frozen=True)
class Defect:
    """One planted fault, under the kind that should find it. A stretch of time has no `source_row`."""

    kind: str
    feed: str
    symbol: str | None
    start_ns: int
    end_ns: int
    source_row: int | None = None


@dataclass(frozen=True)
class Recording:
    events: pd.DataFrame
    trades: pd.DataFrame
    quotes: pd.DataFrame
    busted_trades: pd.DataFrame
    defects: tuple[Defect, ...]


def record_faithfully(market: MarketDay) -> Recording:
    return Recording(market.events, market.trades, market.quotes, market.trades.head(0), defects=())


def record_with_defects(rng: np.random.Generator, market: MarketDay, silent_symbol: str) -> Recording:
    """No row carries two defects, and none is hidden inside the gap or the silence."""
    silence = _choose_silence(rng, market, silent_symbol)
    gap = _choose_gap(rng, market, silence)

    # A lost message takes its trade or quote with it. The silence is a stalled quote publisher:
    # the numbered messages and the trades go on.
    events, trades, quotes = (_without(table, gap) for table in (market.events, market.trades, market.quotes))
    quotes = _without(quotes, silence)

    crossed = rng.choice(len(quotes), CROSSED_QUOTES, replace=False)
    quotes.loc[crossed, "bid"] = (quotes.ask[crossed] + 0.01).round(2)

    spiked, busted = np.split(rng.choice(len(trades), SPIKES + BUSTS, replace=False), [SPIKES])
    trades.loc[spiked, "price"] = (trades.price[spiked] * rng.choice([0.1, 10], SPIKES)).round(3)

    defects = (
        gap,
        silence,
        *_row_defects("crossed", "quotes", quotes.loc[crossed]),
        *_row_defects("spike", "trades", trades.loc[spiked]),
        *_row_defects("busted", "trades", trades.loc[busted]),
    )
    return Recording(events, trades, quotes, trades.loc[busted], defects)


def _choose_silence(rng: np.random.Generator, market: MarketDay, symbol: str) -> Defect:
    start_ns = int(rng.integers(market.start_ns + MARGIN_NS, market.end_ns - MARGIN_NS - SILENCE_NS))
    return Defect("stale", "quotes", symbol, start_ns, start_ns + SILENCE_NS)


def _choose_gap(rng: np.random.Generator, market: MarketDay, silence: Defect) -> Defect:
    ts = market.events.ts.to_numpy()
    first, last = ts[: 1 - GAP_EVENTS], ts[GAP_EVENTS - 1 :]
    is_inside_day = (first > market.start_ns + MARGIN_NS) & (last < market.end_ns - MARGIN_NS)
    is_clear = (last < silence.start_ns - MARGIN_NS) | (first > silence.end_ns + MARGIN_NS)
    chosen = rng.choice(np.flatnonzero(is_inside_day & is_clear))
    return Defect("sequence", "events", None, int(first[chosen]), int(last[chosen]))


def _without(table: pd.DataFrame, stretch: Defect) -> pd.DataFrame:
    is_lost = table.ts.between(stretch.start_ns, stretch.end_ns)
    if stretch.symbol:
        is_lost &= table.symbol == stretch.symbol
    return table[~is_lost].reset_index(drop=True)


def _row_defects(kind: str, feed: str, rows: pd.DataFrame) -> list[Defect]:
    return [Defect(kind, feed, row.symbol, row.ts, row.ts, row.Index + 1) for row in rows.itertuples()]
