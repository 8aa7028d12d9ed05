"""Loads small files of one layout in one go. Alone, each would spend most of its time on planning queries.

A file that has any fault is left out, and its own load then meets that fault and names it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tapecheck.ingest.formats.shapes import Top
from tapecheck.ingest.hashing import key_of
from tapecheck.ingest.reading import columnar
from tapecheck.ingest.storing.file_loader import SMALL_BYTES, FileJob, FileLoader, LoadedFile, OpenFile
from tapecheck.ingest.storing.parts import Destination

GROUP_FILES, GROUP_BYTES = 200, 4 * SMALL_BYTES

Item = TypeVar("Item")


def in_groups(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """In their order, as many as are loaded in one go. One that is not small stands alone."""
    group: list[Item] = []
    total = 0
    for item in items:
        item_bytes = size(item) if size(item) <= SMALL_BYTES else GROUP_BYTES + 1
        if group and (len(group) == GROUP_FILES or total + item_bytes > GROUP_BYTES):
            yield group
            group, total = [], 0
        group.append(item)
        total += item_bytes
    if group:
        yield group


def load_together(
    loader: FileLoader, jobs: Sequence[FileJob], scratch: Path
) -> dict[Destination, LoadedFile]:
    tops = _parquet_tops(loader, jobs)
    alike: dict[object, list[OpenFile]] = defaultdict(list)
    for number, job in enumerate(jobs):
        if job.settings.feed == "records" or (columnar.is_columnar(job.member) and job.to not in tops):
            continue
        with suppress(Exception):
            file = loader.open(job, scratch / str(number), tops.get(job.to))
            assert file.table
            scan = file.table.scan([scratch])
            alike[
                job.settings.feed, file.query, scan, tuple(file.table.types), key_of(job.settings.symbol_map)
            ].append(file)
    return {file.job.to: loaded for files in alike.values() for file, loaded in _load_alike(loader, files)}


def _parquet_tops(loader: FileLoader, jobs: Sequence[FileJob]) -> dict[Destination, Top]:
    by_schema: dict[str, list[FileJob]] = defaultdict(list)
    for job in jobs:
        with suppress(Exception):
            if schema := columnar.schema_key(job.member.path):
                by_schema[schema].append(job)
    tops: dict[Destination, Top] = {}
    for alike in by_schema.values():
        with suppress(Exception):
            found = columnar.read_tops(
                loader.connection, [(job.member.path, job.member.name) for job in alike]
            )
            tops |= zip((job.to for job in alike), found, strict=True)
    return tops


def _load_alike(loader: FileLoader, files: list[OpenFile]) -> Iterator[tuple[OpenFile, LoadedFile]]:
    """One file's fault fails the query of all, so they are halved until it stands alone."""
    with suppress(Exception):
        if all(loader.parse(files)):
            yield from zip(files, loader.store(files), strict=True)
            return
    if len(files) > 1:
        yield from _load_alike(loader, files[: len(files) // 2])
        yield from _load_alike(loader, files[len(files) // 2 :])
