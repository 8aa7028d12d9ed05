"""Brings objects from S3 into the loader's scratch folder, some way ahead of the loader."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from tapecheck.ingest.finding.delivery import TRIES_AGAIN, DeliveredFile, Delivery, check_checksum
from tapecheck.ingest.finding.inbox import size_in
from tapecheck.ingest.finding.objects import THREADS, Objects
from tapecheck.ingest.finding.s3 import is_url
from tapecheck.ingest.hashing import key_of, sha256_of
from tapecheck.ingest.rejection import Unavailable

FILES_AHEAD, BYTES_AHEAD = 32, 512 * 2**20


class Copies:
    """A local file needs no copy, and passes through as it is."""

    def __init__(self, objects: Objects, folder: Path) -> None:
        self._objects, self._folder = objects, folder
        self._pool = ThreadPoolExecutor(THREADS)
        self._fetches: dict[Path, Future[None]] = {}

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def start(self, delivery: Delivery, files: Iterable[DeliveredFile]) -> None:
        """Starts on as many of the first files as there is room for."""
        room = BYTES_AHEAD
        for position, file in enumerate(files):
            signature = delivery.signatures[file.name]
            room -= size_in(signature)
            if position and room < 0:
                return
            if is_url(file.name) and (path := self._path_of(file)) not in self._fetches:
                self._fetches[path] = self._pool.submit(self._fetch, file.name, signature, path)

    def of(self, delivery: Delivery, file: DeliveredFile) -> DeliveredFile:
        """The file with the path of its copy, once that is whole. Raises Rejection."""
        if not is_url(file.name):
            return file
        self.start(delivery, [file])
        path = self._path_of(file)
        self._fetches[path].result()
        if file.entry.sha256:
            check_checksum(file, sha256_of(path))
        return replace(file, path=path)

    def each(self, delivery: Delivery, files: Sequence[DeliveredFile]) -> Iterator[DeliveredFile]:
        for position, file in enumerate(files):
            if is_url(file.name):
                self.start(delivery, files[position : position + FILES_AHEAD])
            yield self.of(delivery, file)

    def discard(self, *paths: Path | None) -> None:
        for path in paths:
            if path and self._fetches.pop(path, None):
                path.unlink()

    def _path_of(self, file: DeliveredFile) -> Path:
        return self._folder / f"object-{key_of(file.name)}"

    def _fetch(self, url: str, signature: str | None, path: Path) -> None:
        """A fault is remembered, so that one build does not wait for it twice."""
        faults = self._objects.faults
        if url not in faults:
            try:
                return self._objects.client.download(url, signature, path)
            except Unavailable as fault:
                faults[url] = str(fault)
        raise Unavailable(f"{url} could not be read: {faults[url]}. {TRIES_AGAIN}")
