"""Scores a simulated day's flags against its truth."""

from collections import Counter

import pandas as pd

from tapecheck.simulator import Defect, SimulatedDay

MINUTE_NS = 60_000_000_000
OUTCOMES = ["planted", "found", "consequences", "false flags", "of them on the copy"]


def score_day(day: SimulatedDay, flags: pd.DataFrame) -> Counter[tuple[str, str]]:
    """Counts by kind and outcome. A defect claims one flag, so a second flag for it is a false one.

    `flags` has source, kind, feed, symbol, source_row, start_ns and end_ns.
    """
    counts: Counter[tuple[str, str]] = Counter()
    for defect in day.recording.defects:
        matches = flags.index[(flags.source == day.source) & _names(flags, defect)]
        counts[defect.kind, "planted"] += 1
        counts[defect.kind, "found"] += len(matches[:1])
        flags = flags.drop(matches[:1])

    minutes, rows = _minutes_unlike_the_vendors(day), _trades_off_the_recorded_quote(day)
    for flag in flags.itertuples():
        is_consequence = flag.source == day.source and (
            (flag.kind == "cross_source" and (flag.symbol, flag.start_ns // MINUTE_NS) in minutes)
            or (flag.kind == "off_quote" and flag.source_row in rows)
        )
        counts[flag.kind, "consequences" if is_consequence else "false flags"] += 1
        counts[flag.kind, "of them on the copy"] += flag.source != day.source
    return counts


def _names(flags: pd.DataFrame, defect: Defect) -> pd.Series:
    same = (flags.kind == defect.kind) & (flags.feed == defect.feed)
    if defect.symbol:
        same &= flags.symbol == defect.symbol
    if defect.source_row:
        return same & flags.source_row.isin([defect.source_row])
    return same & (flags.start_ns <= defect.start_ns) & (flags.end_ns >= defect.end_ns)


def _minutes_unlike_the_vendors(day: SimulatedDay) -> set[tuple[str, int]]:
    """Where the gap took a trade or a spike changed one, the two sources really do disagree."""
    trades = day.market.trades
    recorded_prices = trades.trade_id.map(day.recording.trades.set_index("trade_id").price)
    changed = trades[trades.price != recorded_prices]
    return set(zip(changed.symbol, changed.ts // MINUTE_NS, strict=True))


def _trades_off_the_recorded_quote(day: SimulatedDay) -> set[int]:
    """Every true trade is at the quote. In the files it is not when it is spiked or its quote was lost."""
    trades = pd.merge_asof(day.recording.trades, day.recording.quotes, on="ts", by="symbol")
    return set(trades.index[~trades.price.between(trades.bid, trades.ask)] + 1)
