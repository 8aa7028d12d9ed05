"""Measures the tick rules on real tapes: how quiet they are on sound days, and what they find when spoilt."""

import tempfile
from pathlib import Path

import pandas as pd
import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.lean_bars import VENDOR_CONDITIONS, compare_bars
from evaluation.planted_scores import score_deadlines, score_defects
from evaluation.planted_tapes import NOW, plant_deadlines, plant_defects
from evaluation.real_tapes import deliver_real_tapes
from evaluation.simulated_days import query
from tapecheck.home import Home
from tapecheck.runner import run_dbt

BY_SOURCE = """
with ticks as (
    select source, symbol, session_date from all_trades
    union all
    select source, symbol, session_date from all_quotes
),

sizes as (
    select source, count(*) as ticks, count(distinct (symbol, session_date)) as symbol_days from ticks group by all
)

select
    source,
    ticks,
    symbol_days,
    (select count(*) from datasets where source = sizes.source) as datasets,
    (select count(*) from datasets where source = sizes.source and state not in ('promoted', 'validated')) as held,
    (select count(*) from triage where source = sizes.source and severity = 'error') as errors,
    (select count(*) from incidents where source = sizes.source and severity != 'info') as incidents
from sizes
order by source
"""
# The one tape that is known not to be sound: its quotes lock or cross all day.
UNSOUND = "fxcm"


def show(title: str, table: pd.DataFrame) -> None:
    shown = Table(*table.columns, box=box.MARKDOWN)
    for row in table.itertuples(index=False):
        shown.add_row(*map(str, row))
    Console(width=250, markup=False).print(title, shown)


def build(home: Home, **variables: str) -> None:
    result = run_dbt(home, ["build", "--exclude-resource-type", "test"], variables)
    if result.returncode:
        raise SystemExit(result.stdout + result.stderr)


def show_sound_days(home: Home) -> None:
    sources = query(home, BY_SOURCE)
    show("The tapes as delivered, with incidents above info", sources)
    sound = sources[sources.source != UNSOUND].sum(numeric_only=True)
    print(
        f"Without {UNSOUND}: {sound.held} of {sound.datasets} datasets held, "
        f"{sound.errors / sound.ticks * 1e6:.1f} errors a million ticks ({sound.errors} in {sound.ticks:,}), "
        f"{sound.incidents / sound.symbol_days:.2f} incidents a symbol-day ({sound.incidents} in {sound.symbol_days})\n"
    )
    incidents = "select source, kind, severity, flags, left(summary, 170) as summary from incidents"
    show(
        "Those incidents",
        query(home, f"{incidents} where severity != 'info' order by source, first_at, kind"),
    )


def show_minute_bars(home: Home) -> None:
    show("Minute bars against the vendor's own", compare_bars(home))
    home.config.mkdir(exist_ok=True)
    (home.config / "sale_conditions.csv").write_text(VENDOR_CONDITIONS)
    build(home)
    show("The same, with the vendor's choice of sale conditions", compare_bars(home))


def main(keep: Path | None = None) -> None:
    """With --keep, the two homes stay in that new folder, to be queried afterwards."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        real, spoilt = Home.at(folder / "real"), Home.at(folder / "spoilt")
        deliver_real_tapes(real.root)
        build(real)
        show_sound_days(real)
        show_minute_bars(real)

        truth, deadlines = plant_defects(real, spoilt), plant_deadlines(real, spoilt)
        build(spoilt, TAPECHECK_NOW=NOW.isoformat())
        show("Planted defects", pd.concat([score_defects(spoilt, truth), score_deadlines(spoilt, deadlines)]))


if __name__ == "__main__":
    typer.run(main)
