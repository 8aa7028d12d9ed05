"""How a build grows with its rows, and what a small memory limit costs."""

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
    def build(day: MarketDay, **variables: str) -> Cost:
        cost = build_day(Home.at(folder / "scale"), day, **variables)
        shutil.rmtree(folder / "scale")
        return cost

    costs = {
        "a tenth of the day": build(TENTH),
        "the whole day": build(FULL_DAY),
        f"the whole day, in {SMALL_MEMORY}": build(FULL_DAY, TAPECHECK_MEMORY_LIMIT=SMALL_MEMORY),
    }
    print_costs("Ten times the rows", costs)
    lopsided = {"a tenth of the day": TENTH, "the whole day": FULL_DAY}
    print_costs(
        "Ten times the rows, with half of them in one symbol",
        {name: build(replace(day, top_share=0.5)) for name, day in lopsided.items()},
    )
