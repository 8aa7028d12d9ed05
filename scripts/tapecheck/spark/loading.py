"""Has Spark hash and load deliveries. The registry then finds the hashes known, and the rows in the store."""

import datetime as dt
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from duckdb import DuckDBPyConnection

from tapecheck.config import Config
from tapecheck.home import Home
from tapecheck.ingest.finding.delivery import Context, Delivery
from tapecheck.ingest.finding.inbox import FileHashes, size_in
from tapecheck.ingest.formats.catalog import Formats
from tapecheck.ingest.hashing import sha256_of
from tapecheck.ingest.rejection import PassingRejection, Rejection
from tapecheck.ingest.storing.loader import Loader
from tapecheck.ingest.storing.side_by_side import is_small
from tapecheck.ingest.storing.together import in_groups
from tapecheck.spark.cluster import Cluster
from tapecheck.spark.shares import in_runs
from tapecheck.sql import literal


def hash_files(cluster: Cluster, deliveries: Sequence[Delivery], hashes: FileHashes) -> None:
    files = {
        file.name: (file.path, str(stat))
        for delivery in deliveries
        if delivery.state == "ready"
        for file in delivery.every_file
        if hashes.known.get(file.name, [None])[0] != (stat := delivery.signatures[file.name])
    }
    if not files:
        return
    sizes = {name: size_in(stat) for name, (_, stat) in files.items()}
    runs = in_runs(list(files), sizes.__getitem__, cluster.capacity().tasks_for_bytes(sum(sizes.values())))
    tasks = [partial(_hash, {name: files[name][0] for name in run}) for run in runs]
    for hashed in cluster.run("Hashing files", tasks):
        hashes.known |= {name: [files[name][1], sha256] for name, sha256 in hashed.items()}


def _hash(paths: dict[str, Path], _threads: int) -> dict[str, str]:
    """A file that cannot be read is left to the registry, which says why."""
    hashed = {}
    for name, path in paths.items():
        with suppress(OSError):
            hashed[name] = sha256_of(path)
    return hashed


def store_deliveries(
    cluster: Cluster, context: Context, today: dt.date, deliveries: Sequence[Delivery]
) -> None:
    if not deliveries:
        return
    loading = _Loading(context.home, context.config, context.formats, today)
    in_order = sorted(deliveries, key=lambda delivery: delivery.manifest_path)
    count = cluster.capacity().tasks_for_bytes(sum(delivery.size for delivery in deliveries))
    tasks = [partial(loading.store, run) for run in in_runs(in_order, lambda delivery: delivery.size, count)]
    if faults := list(chain(*cluster.run("Loading deliveries", tasks))):
        cluster.warn(
            f"could not load {len(faults)} of {len(deliveries)} deliveries, so the driver tries", faults[0]
        )


@dataclass(frozen=True)
class _Loading:
    home: Home
    config: Config
    formats: Formats
    today: dt.date

    def store(self, deliveries: list[Delivery], threads: int) -> list[str]:
        """Returns the faults that may be this executor's own. The registry meets any other again, and records it."""
        faults = []
        with self._loader(threads) as loader:
            for group in in_groups(filter(is_small, deliveries), lambda delivery: delivery.size):
                loader.store_together(group)
            for delivery in deliveries:
                try:
                    loader.load(delivery)
                except Rejection as rejection:
                    faults += [str(rejection)] * isinstance(rejection, PassingRejection)
        return faults

    @contextmanager
    def _loader(self, threads: int) -> Iterator[Loader]:
        context = Context(self.home, self.config, self.formats)
        with (
            tempfile.TemporaryDirectory(prefix="tapecheck-spill-") as spill,
            closing(_TaskLoader(context, self.today, threads, spill)) as loader,
        ):
            yield loader


class _TaskLoader(Loader):
    """It keeps to its task's cores, and spills on its executor's own disk."""

    def __init__(self, context: Context, today: dt.date, threads: int, spill: str) -> None:
        super().__init__(context, today)
        self.setup = f"set threads = {threads}; set temp_directory = {literal(spill)}"

    @cached_property
    def connection(self) -> DuckDBPyConnection:
        connection = super().connection
        connection.execute(self.setup)
        return connection
