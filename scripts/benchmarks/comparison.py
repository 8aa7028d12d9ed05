"""Prints Tapecheck's cost beside its peers', and stops where their flags differ."""

from collections.abc import Mapping

from rich.console import Console
from rich.table import Table

from benchmarks.day_peers import Flags
from benchmarks.timing import Cost


def print_costs(title: str, costs: Mapping[str, Cost]) -> None:
    """Ratios are to the first."""
    first = next(iter(costs.values()))
    table = Table("", "Seconds", "Ratio", "CPU seconds", "CPU ratio", "Peak GB", title=title)
    for name, cost in costs.items():
        times = (cost.seconds, cost.seconds / first.seconds)
        cpu_times = (cost.cpu_seconds, cost.cpu_seconds / first.cpu_seconds)
        table.add_row(name, *(f"{figure:.2f}" for figure in (*times, *cpu_times, cost.peak_gb)))
    Console(width=120).print(table)


def require_same_flags(ours: Flags, theirs: Flags, peer: str) -> None:
    if not ours:
        raise SystemExit("Tapecheck raised no flags, so the comparison shows nothing.")
    if ours != theirs:
        raise SystemExit(f"{peer} differs on {len(ours ^ theirs)} flags, such as {sorted(ours ^ theirs)[:5]}")
