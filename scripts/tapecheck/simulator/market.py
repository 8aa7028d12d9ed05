"""Ten minutes of two order books as they really happened, with a halt and a lasting jump but no defect."""

from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from numpy.typing import NDArray

NEW_YORK = ZoneInfo("America/New_York")
SECOND_NS = 1_000_000_000

START_TIME = time(10)
DAY_NS = 600 * SECOND_NS
HALT_NS = (DAY_NS * 4 // 10, DAY_NS * 4 // 10 + 60 * SECOND_NS)
JUMP_NS = DAY_NS * 6 // 10
JUMP = 0.03

OPENING_CENTS = (10_000, 5_000)
EVENTS_PER_SECOND = 41.2  # per symbol
# Most messages add or cancel an order behind the best prices, and show in neither trades nor quotes.
EVENT_SHARES = {"depth": 0.783, "quote": 0.1915, "trade": 0.0255}
VOLATILITY = 2e-4  # of the log price, over one second
# Large orders are worked in pieces, so a buy tends to follow a buy.
SIDE_CHANGE_CHANCE = 0.25


@dataclass(frozen=True)
class MarketDay:
    """Each table has the `canonical` columns of its feed, with times as nanoseconds since the epoch."""

    start_ns: int
    end_ns: int
    events: pd.DataFrame
    trades: pd.DataFrame
    quotes: pd.DataFrame
    halts: pd.DataFrame


def simulate_market(rng: np.random.Generator, session_date: date, symbols: tuple[str, str]) -> MarketDay:
    """The second symbol is halted for a minute at 40% of the day, and jumps by 3% at 60%."""
    start_ns = int(datetime.combine(session_date, START_TIME, NEW_YORK).timestamp()) * SECOND_NS
    steady = _book(rng, OPENING_CENTS[0], [(0, DAY_NS)], jump=0)
    eventful = _book(rng, OPENING_CENTS[1], [(0, HALT_NS[0]), (HALT_NS[1], DAY_NS)], jump=JUMP)

    messages = pd.concat([steady.assign(symbol=symbols[0]), eventful.assign(symbol=symbols[1])])
    messages = messages.sort_values("ts", kind="stable", ignore_index=True)
    messages = messages.assign(ts=messages.ts + start_ns, seq=messages.index + 1, channel="A")

    trades = messages[messages.type == "trade"].reset_index(drop=True)
    trades["trade_id"] = [f"T{number}" for number in trades.index + 1]
    quotes = messages[messages.type == "quote"].reset_index(drop=True)
    halted_at, resumed_at = (start_ns + offset for offset in HALT_NS)
    halt = {"symbol": symbols[1], "halted_at": halted_at, "resumed_at": resumed_at, "reason": "News pending"}
    return MarketDay(
        start_ns=start_ns,
        end_ns=start_ns + DAY_NS,
        events=messages[["seq", "ts", "channel", "symbol"]],
        trades=trades[["symbol", "ts", "price", "size", "trade_id", "seq", "side"]],
        quotes=quotes[["symbol", "ts", "bid", "ask", "bid_size", "ask_size", "seq"]],
        halts=pd.DataFrame([halt]),
    )


def _book(
    rng: np.random.Generator, opening_cents: int, open_stretches: list[tuple[int, int]], jump: float
) -> pd.DataFrame:
    """One symbol's messages, each with the top of the book as it stood."""
    arrivals = [_arrivals(rng, start, end) for start, end in open_stretches]
    ts = np.concatenate(arrivals)
    count = len(ts)
    types = rng.choice(list(EVENT_SHARES), size=count, p=list(EVENT_SHARES.values()))
    # Trading opens, and reopens, with a quote.
    types[np.isin(ts, [stretch[0] for stretch in arrivals])] = "quote"

    # The walk steps once a message, so it stands still in a halt.
    walk = rng.normal(0, VOLATILITY / np.sqrt(EVENTS_PER_SECOND), count).cumsum()
    fair_cents = opening_cents * np.exp(walk) * np.where(ts >= JUMP_NS, 1 + jump, 1)
    spread_cents = rng.choice([1, 2], size=count, p=[0.8, 0.2])
    bid_cents = np.round(fair_cents - spread_cents / 2)

    in_force = np.maximum.accumulate(np.where(types == "quote", np.arange(count), 0))
    bid, ask = bid_cents[in_force] / 100, (bid_cents + spread_cents)[in_force] / 100
    bid_size, ask_size = 100 * rng.integers(3, 20, (2, count))[:, in_force]
    is_buy = ((types == "trade") & (rng.random(count) < SIDE_CHANGE_CHANCE)).cumsum() % 2 == 0
    return pd.DataFrame(
        {
            "ts": ts,
            "type": types,
            "bid": bid,
            "ask": ask,
            "bid_size": bid_size,
            "ask_size": ask_size,
            "price": np.where(is_buy, ask, bid),
            "size": np.minimum(100 * rng.geometric(0.5, count), np.where(is_buy, ask_size, bid_size)),
            "side": np.where(is_buy, "buy", "sell"),
        }
    )


def _arrivals(rng: np.random.Generator, start_ns: int, end_ns: int) -> NDArray[np.int64]:
    """Poisson arrivals strictly inside a stretch, no two at one time."""
    count = rng.poisson(EVENTS_PER_SECOND * (end_ns - start_ns) / SECOND_NS)
    return np.unique(rng.integers(start_ns + 1, end_ns, count))
