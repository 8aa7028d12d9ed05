"""What a user would write instead: the default rules over a MarketDay's files, in Polars and in pandas.

Each returns its flags as (kind, feed, place). The place is a row's number from 1, or the start of a stretch.
They know one source, one session and no halts, conditions or settings by symbol.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from benchmarks.spike_peers import pandas_spikes, polars_spikes

Flags = set[tuple[str, str, int]]

MAX_PRICE, MAX_SIZE = 1e9, 1e15
MAX_GAP_NS = 30 * 10**9
MAX_SPREAD, QUOTE_FLOOR = 0.02, 0.0025
MINUTE_NS = 60 * 10**9


def polars_seven_kinds(inbox: Path) -> Flags:
    trades, quotes, busts, reference = (
        pl.scan_parquet(inbox / f"{name}.parquet", row_index_name="row", row_index_offset=1).cast(
            {"symbol": pl.Categorical}
        )
        for name in ("trades", "quotes", "busts", "reference")
    )
    row, ts, seq, price, size, bid, ask = map(pl.col, ("row", "ts", "seq", "price", "size", "bid", "ask"))

    def is_bad_side(side: str) -> pl.Expr:
        quoted, offered = pl.col(side), pl.col(f"{side}_size")
        is_sound = quoted.is_between(0, MAX_PRICE, "right") & offered.is_between(0, MAX_SIZE)
        return ((quoted != 0) | (offered != 0)) & ~is_sound

    def gaps(ticks: pl.LazyFrame) -> pl.LazyFrame:
        return ticks.select(ts, seq).sort(seq).select(ts.shift().filter(seq.diff() > 1))

    def spikes(ticks: pl.LazyFrame, priced: pl.Expr, **settings: Any) -> pl.LazyFrame:
        prices = ticks.select(row, tape_id="symbol", event_ns=ts, price=priced)
        return polars_spikes(prices, **settings).select(row)

    is_sound_trade = price.is_between(0, MAX_PRICE, "right") & size.is_between(0, MAX_SIZE, "right")
    tight_quotes = quotes.filter(bid > 0, bid <= ask, ask - bid <= MAX_SPREAD * bid)
    by_symbol = quotes.group_by("symbol").agg(ts.sort().shift().filter(ts.sort().diff() > MAX_GAP_NS))
    queries = {
        ("sequence", "trades"): gaps(trades),
        ("sequence", "quotes"): gaps(quotes),
        ("bounds", "trades"): trades.filter(~is_sound_trade.fill_null(False)).select(row),
        ("bounds", "quotes"): quotes.filter(is_bad_side("bid") | is_bad_side("ask")).select(row),
        ("crossed", "quotes"): quotes.filter(ask > 0, bid >= ask).select(row),
        ("stale", "quotes"): by_symbol.select(ts.explode().drop_nulls()),
        ("spike", "trades"): spikes(trades, price),
        ("spike", "quotes"): spikes(tight_quotes, (bid + ask) / 2, floor=QUOTE_FLOOR),
        ("busted", "trades"): trades.join(busts, on=["symbol", "trade_id"], how="semi").select(row),
        ("cross_source", "trades"): _disagreeing_minutes(trades, reference),
    }
    answers = zip(queries, pl.collect_all(queries.values()), strict=True)
    return {(*key, place) for key, answer in answers for place in answer.to_series()}


def _disagreeing_minutes(trades: pl.LazyFrame, reference: pl.LazyFrame) -> pl.LazyFrame:
    def minutes(ticks: pl.LazyFrame) -> pl.LazyFrame:
        price = pl.col("price")
        return ticks.group_by("symbol", minute=pl.col("ts") // MINUTE_NS * MINUTE_NS).agg(
            count=pl.len().cast(pl.Int64), volume=pl.col("size").sum(), high=price.max(), low=price.min()
        )

    def difference(name: str) -> pl.Expr:
        return (pl.col(name) - pl.col(f"{name}_right")).abs()

    return (
        minutes(trades.join(reference.select("symbol").unique(), on="symbol", how="semi"))
        .join(minutes(reference), on=["symbol", "minute"], how="full", coalesce=True)
        .with_columns(pl.col("count", "count_right").fill_null(0))
        .filter(
            (difference("count") / pl.col("count_right").clip(1) > 0.02)
            | (difference("volume") / pl.col("volume_right") > 0.05)
            | (pl.max_horizontal(difference("high"), difference("low")) / pl.col("high_right") > 0.001)
        )
        .select("minute")
    )


def pandas_four_kinds(inbox: Path, *, with_mid_quotes: bool) -> Flags:
    """Spike, stale, crossed and bounds. Tapecheck also looks for spikes in mid-quotes, as few scripts do."""
    trades, quotes = (
        pd.read_parquet(
            inbox / f"{feed}.parquet", columns=["symbol", "ts", *columns], read_dictionary=["symbol"]
        ).rename(columns={"symbol": "tape_id", "ts": "event_ns"})
        for feed, columns in {
            "trades": ["price", "size"],
            "quotes": ["bid", "ask", "bid_size", "ask_size"],
        }.items()
    )
    bid, ask = quotes.bid, quotes.ask

    def is_bad_side(quoted: pd.Series, offered: pd.Series) -> pd.Series:
        is_sound = quoted.between(0, MAX_PRICE, "right") & offered.between(0, MAX_SIZE)
        return ((quoted != 0) | (offered != 0)) & ~is_sound

    is_sound_trade = trades.price.between(0, MAX_PRICE, "right") & trades["size"].between(
        0, MAX_SIZE, "right"
    )
    is_bad_quote = is_bad_side(bid, quotes.bid_size) | is_bad_side(ask, quotes.ask_size)
    times = quotes[["tape_id", "event_ns"]].sort_values("event_ns", kind="stable")
    previous = times.groupby("tape_id", observed=True).event_ns.shift(fill_value=np.iinfo(np.int64).max)
    places = {
        ("bounds", "trades"): trades.index[~is_sound_trade] + 1,
        ("bounds", "quotes"): quotes.index[is_bad_quote] + 1,
        ("crossed", "quotes"): quotes.index[(ask > 0) & (bid >= ask)] + 1,
        ("stale", "quotes"): pd.Index(previous[times.event_ns - previous > MAX_GAP_NS]),
        ("spike", "trades"): pandas_spikes(trades).index + 1,
    }
    if with_mid_quotes:
        is_tight = (bid > 0) & (bid <= ask) & (ask - bid <= MAX_SPREAD * bid)
        mids = quotes[["tape_id", "event_ns"]].assign(price=((bid + ask) / 2).where(is_tight))
        places["spike", "quotes"] = pandas_spikes(mids, floor=QUOTE_FLOOR).index + 1
    return {(*key, place) for key, found in places.items() for place in found}
