"""Writes a simulated day into an inbox, as a recorder and a vendor would deliver it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from pathlib import Path

import numpy as np
import pandas as pd

from tapecheck.simulator.defects import Recording, record_faithfully, record_with_defects
from tapecheck.simulator.market import NEW_YORK, SECOND_NS, MarketDay, simulate_market

TIME_COLUMNS = ("ts", "halted_at", "resumed_at")
TICKS_DELIVERED = time(16, 30)
BUSTS_DELIVERED = time(18)


@dataclass(frozen=True)
class SimulatedDay:
    """The truth behind one day's deliveries. No rule may read it."""

    source: str
    session_date: date
    market: MarketDay
    recording: Recording

    @property
    def true_trades(self) -> pd.DataFrame:
        """The trades that stand, at their real prices: with those that the gap lost, less the busted."""
        trades = self.market.trades
        return trades[~trades.trade_id.isin(self.recording.busted_trades.trade_id)]

    def write_truth(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        defects = [asdict(defect) for defect in self.recording.defects]
        (folder / "defects.json").write_text(json.dumps(defects, indent=2) + "\n")
        (folder / "trades.csv").write_bytes(_as_csv(self.true_trades))


def write_day(
    inbox: Path,
    *,
    seed: int,
    session_date: date = date(2026, 9, 22),
    source: str = "recorder-a",
    vendor: str | None = "vendor-b",
    symbols: tuple[str, str] = ("SIM1", "SIM2"),
    damaged: bool = True,
    deliver_halts: bool = True,
) -> SimulatedDay:
    """Deliver one XNYS session to `inbox/<source>/<date>/`. A seed's market is the same, damaged or not.

    Halts and the vendor's reference copy bear on every source, so days that share a home need
    different dates or symbols.
    """
    rng = np.random.default_rng(seed)
    market = simulate_market(rng, session_date, symbols)
    recording = record_with_defects(rng, market, symbols[0]) if damaged else record_faithfully(market)

    def deliver(sender: str, feed: str, rows: pd.DataFrame, at: time, **fields: object) -> None:
        delivered_at = datetime.combine(session_date, at, NEW_YORK).isoformat()
        folder = inbox / sender / session_date.isoformat()
        write_delivery(folder, rows, source=sender, feed=feed, delivered_at=delivered_at, **fields)

    window = {"start": _new_york_time(market.start_ns), "end": _new_york_time(market.end_ns)}
    deliver(source, "events", recording.events, TICKS_DELIVERED, window=window)
    deliver(source, "trades", recording.trades, TICKS_DELIVERED, window=window)
    deliver(source, "quotes", recording.quotes, TICKS_DELIVERED, window=window)
    if deliver_halts:
        deliver(source, "halts", market.halts, TICKS_DELIVERED)
    if damaged:
        busts = recording.busted_trades.assign(date=session_date)[["symbol", "date", "trade_id"]]
        deliver(source, "busts", busts, BUSTS_DELIVERED)
    if vendor:
        copy = market.trades.drop(columns="seq")
        deliver(vendor, "trades", copy, TICKS_DELIVERED, window=window, role="reference")
    return SimulatedDay(source, session_date, market, recording)


def write_delivery(folder: Path, rows: pd.DataFrame, *, source: str, feed: str, **fields: object) -> None:
    """Write `<feed>.csv` in the canonical format, then the manifest that announces it."""
    content = _as_csv(rows)
    file = {"path": f"{feed}.csv", "rows": len(rows), "sha256": hashlib.sha256(content).hexdigest()}
    manifest = {"source": source, "feed": feed, "venue": "XNYS", "format": "canonical", "files": [file]}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{feed}.csv").write_bytes(content)
    (folder / f"{feed}.manifest.json").write_text(json.dumps(manifest | fields, indent=2) + "\n")


def _as_csv(rows: pd.DataFrame) -> bytes:
    times = {
        column: np.datetime_as_string(rows[column].to_numpy("datetime64[ns]"), timezone="UTC")
        for column in TIME_COLUMNS
        if column in rows
    }
    text: str = rows.assign(**times).to_csv(index=False, lineterminator="\n")
    return text.encode()


def _new_york_time(epoch_ns: int) -> str:
    return datetime.fromtimestamp(epoch_ns // SECOND_NS, NEW_YORK).isoformat()
