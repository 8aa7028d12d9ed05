"""Cuts work into shares of about the same size, one for each task."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")

# Much work is cut into more shares than can run at once, so that a lost task costs little.
ROWS_PER_TASK = 25_000_000
# A task takes a second or two to plan its SQL, so fewer rows than this are not worth one.
FEW_ROWS = 2_000_000
# Until a file is loaded, only its size is known. This is about that of a tick in Parquet or gzip.
BYTES_PER_ROW = 20


@dataclass(frozen=True)
class Capacity:
    # How many tasks run at once.
    slots: int
    rows_per_task: int = ROWS_PER_TASK

    def share_of(self, rows: int) -> int:
        """How many of these rows a task should take."""
        return min(self.rows_per_task, max(FEW_ROWS, -(-rows // self.slots)))

    def share_of_bytes(self, size: int) -> int:
        return self.share_of(size // BYTES_PER_ROW) * BYTES_PER_ROW

    def tasks_for_bytes(self, size: int) -> int:
        return max(self.slots, -(-size // (self.rows_per_task * BYTES_PER_ROW)))


def in_runs(items: Sequence[Item], size: Callable[[Item], int], count: int) -> list[list[Item]]:
    """At most `count` runs of neighbours. Neighbouring sessions of bars lie together in their files."""
    total, before = sum(map(size, items)) + 1, 0
    runs: dict[int, list[Item]] = {}
    for item in items:
        runs.setdefault((2 * before + size(item)) * count // (2 * total), []).append(item)
        before += size(item)
    return list(runs.values())


def balanced(sizes: Mapping[Item, int], count: int) -> dict[Item, int]:
    """Each item's share, from 0. Largest first, each goes to the share that is smallest so far."""
    loads = [(0, number) for number in range(count)]
    shares = {}
    for item in sorted(sizes, key=lambda item: -sizes[item]):
        load, shares[item] = loads[0]
        heapq.heapreplace(loads, (load + sizes[item], shares[item]))
    return shares
