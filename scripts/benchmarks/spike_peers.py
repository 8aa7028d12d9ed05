"""The spike rule straight from its definition, with no screen, in pandas and in Polars.

Both take tape_id, event_ns and price in file order, and return the flagged rows with their robust z.
"""

import numpy as np
import pandas as pd
import polars as pl

MIN_ROWS = 5
MAD_TO_SIGMA = 1.4826


def pandas_spikes(
    trades: pd.DataFrame, k: float = 8, window: int = 50, floor: float = 0.001, confirm: bool = True
) -> pd.DataFrame:
    def previous_median(values: pd.Series) -> pd.Series:
        return values.rolling(window, min_periods=MIN_ROWS).median().shift()

    def score(x: pd.Series) -> pd.Series:
        behind, ahead = previous_median(x), previous_median(x[::-1])[::-1]
        from_behind, from_ahead = (x - behind.fillna(ahead)).abs(), (x - ahead.fillna(behind)).abs()
        scale = (MAD_TO_SIGMA * previous_median(from_behind).fillna(0)).clip(lower=floor)
        distance = np.minimum(from_behind, from_ahead) if confirm else from_behind
        return (from_behind / scale).where(distance > k * scale)

    priced = trades[np.isfinite(trades.price) & (trades.price > 0)].sort_values("event_ns", kind="stable")
    z = np.log(priced.price).groupby(priced.tape_id, sort=False).transform(score).dropna()
    return priced.loc[z.index].assign(z=z)


def polars_spikes(trades: pl.LazyFrame, k: float = 8, window: int = 50, floor: float = 0.001) -> pl.LazyFrame:
    def previous_median(values: pl.Expr) -> pl.Expr:
        return values.rolling_median(window, min_samples=MIN_ROWS).shift()

    price, x, from_behind, scale = (pl.col(name) for name in ("price", "x", "from_behind", "scale"))
    return (
        trades.filter(price.is_finite() & (price > 0))
        .sort("event_ns", maintain_order=True)
        .with_columns(x=price.log())
        .with_columns(
            behind=previous_median(x).over("tape_id"),
            ahead=previous_median(x.reverse()).reverse().over("tape_id"),
        )
        .with_columns(
            from_behind=(x - pl.coalesce("behind", "ahead")).abs(),
            from_ahead=(x - pl.coalesce("ahead", "behind")).abs(),
        )
        .with_columns(
            scale=(MAD_TO_SIGMA * previous_median(from_behind).over("tape_id")).fill_null(0).clip(floor)
        )
        .filter(pl.min_horizontal("from_behind", "from_ahead") > k * scale)
        .with_columns(z=from_behind / scale)
    )
