"""The rows of `keep: flags` that one build has at hand: brought back as it needs them."""

import json
import threading
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from tapecheck.home import Home
from tapecheck.ingest.storing.loader import SUMMARY
from tapecheck.originals.limit import Allowance
from tapecheck.originals.reloading import Originals, OriginalsError, read_records

_UNKEPT = """
    select dataset_id, any_value(original_bytes), list(path)
    from tapecheck.internal.stg_files inner join tapecheck.internal.deliveries using (dataset_id)
    where not is_kept
    group by all
"""


class WorkingCopies:
    """Its methods are SQL functions, which macros/originals calls from both of dbt's threads."""

    def __init__(self, connection: DuckDBPyConnection, home: Home) -> None:
        self.connection, self.home = connection, home
        self.lock = threading.RLock()
        self.faults: dict[str, str] = {}

    @cached_property
    def _unkept(self) -> dict[str, tuple[int, list[str]]]:
        with self.connection.cursor() as cursor:
            return {
                dataset_id: (size, paths) for dataset_id, size, paths in cursor.execute(_UNKEPT).fetchall()
            }

    @cached_property
    def _dataset_of(self) -> dict[str, str]:
        return {path: dataset_id for dataset_id, (_, paths) in self._unkept.items() for path in paths}

    @cached_property
    def _allowance(self) -> Allowance:
        """What this build has loaded counts against it. Only such a load still has its summary."""
        loaded = (
            size for size, paths in self._unkept.values() if self._has(Path(paths[0]).with_name(SUMMARY))
        )
        return Allowance(sum(loaded))

    def _has(self, path: str | Path) -> bool:
        return (self.home.store / path).exists()

    def _absent(self, dataset_ids: list[str]) -> list[str]:
        return [each for each in dict.fromkeys(dataset_ids) if not all(map(self._has, self._unkept[each][1]))]

    def readable(self, paths: list[str], which: str) -> list[str]:
        """Those of the stored files that are `kept`, that are `at_hand`, or that can be had since they are `needed`."""
        with self.lock:
            unkept = {path: self._dataset_of[path] for path in paths if path in self._dataset_of}
            if which == "needed" and (absent := self._absent(list(unkept.values()))):
                self.bring_back(json.dumps([{"needed": [], "wanted": absent, "is_urgent": True}]))
            return [path for path in paths if path not in unkept or (which != "kept" and self._has(path))]

    def bring_back(self, jobs: str) -> str:
        """Takes the jobs in order, each with all its datasets or none. It can do without one that is only `wanted`.

        Returns the datasets that are still absent, each with the fault of its originals, or null if it only waits.
        """
        asked = []
        with self.lock, self.connection.cursor() as cursor, closing(Originals(self.home)) as originals:
            for job in json.loads(jobs):
                asked += job["needed"] + job["wanted"]
                self._serve(job, originals, cursor)
            return json.dumps(
                [{"dataset_id": each, "fault": self.faults.get(each)} for each in self._absent(asked)]
            )

    def _serve(self, job: dict[str, Any], originals: Originals, cursor: DuckDBPyConnection) -> None:
        absent = [each for each in self._absent(job["needed"] + job["wanted"]) if each not in self.faults]
        if not absent or (self._allowance.is_spent and not job["is_urgent"]):
            return
        records = read_records(cursor, absent)
        # All are looked for first, so that none is loaded in vain.
        for record in records:
            try:
                originals.find(record)
            except OriginalsError as error:
                self.faults[record["dataset_id"]] = str(error)
        if not self.faults.keys().isdisjoint(job["needed"]):
            return
        found = [record for record in records if record["dataset_id"] not in self.faults]
        if (
            not self._allowance.take(sum(self._unkept[each["dataset_id"]][0] for each in found))
            and not job["is_urgent"]
        ):
            return
        for record in found:
            try:
                originals.restore(record, self.home.store)
            except OriginalsError as error:
                self.faults[record["dataset_id"]] = str(error)
