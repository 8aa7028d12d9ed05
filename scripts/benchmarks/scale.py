"""How a build grows with its rows, what a small memory limit costs, and how fast gzip CSV goes in."""

import shutil
from dataclasses import replace
from pathlib import Path

from benchmarks.comparison import print_costs
from benchmarks.day import FULL_DAY, build_day
from benchmarks.market_day import MarketDay
from benchmarks.timing import Cost
from tapecheck.home import Home

TENTH = MarketDay(trades=FULL_DAY.trades // 10, quotes=FULL_DAY.quotes // 10)
SMALL_MEMORY = "500MB"


def report(folder: Path) -> None:
    def build(day: MarketDay, suffix: str = "parquet", **variables: str) -> Cost:
        cost = build_day(Home.at(folder / "scale"), day, suffix, **variables)
        shutil.rmtree(folder / "scale")
        return cost

    tenth, from_text = build(TENTH), build(TENTH, "csv.gz")
    costs = {
        "a tenth of the day": tenth,
        "a tenth, from gzip CSV": from_text,
        "the whole day": build(FULL_DAY),
        f"the whole day, in {SMALL_MEMORY}": build(FULL_DAY, TAPECHECK_MEMORY_LIMIT=SMALL_MEMORY),
    }
    print_costs("Ten times the rows", costs)
    rows = TENTH.trades + TENTH.quotes
    print(f"From gzip CSV, the whole build takes in {rows / from_text.seconds:,.0f} rows a second.")
    lopsided = {"a tenth of the day": TENTH, "the whole day": FULL_DAY}
    print_costs(
        "Ten times the rows, with half of them in one symbol",
        {name: build(replace(day, top_share=0.5)) for name, day in lopsided.items()},
    )
