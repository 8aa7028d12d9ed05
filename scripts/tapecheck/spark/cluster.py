"""The build's hold on Spark, which starts when the first task is due and ends with the build."""

import multiprocessing
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, TypeVar

from tapecheck.errors import StoreError
from tapecheck.home import Home
from tapecheck.spark.requirements import spark_settings
from tapecheck.spark.shares import Capacity

Result = TypeVar("Result")
Tasks = Sequence[Callable[[int], Any]]
MAX_REASON_LENGTH = 400


class Cluster:
    def __init__(self, home: Home, tell: Callable[[str], None]) -> None:
        self.home, self._tell = home, tell
        self._log = home.store / "dbt" / "logs" / "spark.log"
        self._started: tuple[Connection, Capacity] | None = None
        self._ending = ExitStack()
        self._lock = Lock()  # dbt's threads take turns.

    def capacity(self) -> Capacity:
        with self._talking() as (_, capacity):
            return capacity

    def run(self, work: str, tasks: Sequence[Callable[[int], Result]]) -> list[Result]:
        """A task takes its number of threads. It must be safe to run twice, even at once."""
        if not tasks:
            return []
        self._tell(f"{work} on Spark, in {len(tasks):,} {'task' if len(tasks) == 1 else 'tasks'}")
        outcomes = self._attempt([pickle.dumps(task) for task in tasks])
        if reasons := [outcome for outcome in outcomes if isinstance(outcome, str)]:
            self.warn(f"could not run {len(reasons)} of {len(tasks)} tasks, so the driver does", reasons[0])
        return [
            task(os.cpu_count() or 1) if isinstance(outcome, str) else pickle.loads(outcome)
            for task, outcome in zip(tasks, outcomes, strict=True)
        ]

    def run_groups(self, work: str, groups: Sequence[Tasks]) -> list[list[Any]]:
        """Runs the tasks of all groups in one round, and returns their results by group."""
        results = iter(self.run(work, list(chain(*groups))))
        return [list(islice(results, len(group))) for group in groups]

    def warn(self, trouble: str, reason: str) -> None:
        cause = reason.partition("\n")[0][:MAX_REASON_LENGTH]
        self._tell(f"Warning: Spark's executors {trouble}: {cause}\nSpark's own log is {self._log}.")

    @contextmanager
    def shared_folder(self) -> Iterator[Path]:
        """Where tasks and the driver leave files for each other."""
        with TemporaryDirectory(prefix="spark-", dir=self.home.work, ignore_cleanup_errors=True) as name:
            yield Path(name)

    def close(self) -> None:
        self._ending.close()
        self._started = None

    def _attempt(self, tasks: list[bytes]) -> list[bytes | str]:
        """Each task's pickled result, or why it has none."""
        with self._talking() as (pipe, _):
            pipe.send(tasks)
            return list(pipe.recv())

    @contextmanager
    def _talking(self) -> Iterator[tuple[Connection, Capacity]]:
        with self._lock:
            try:
                self._started = self._started or self._start()
                yield self._started
            except (EOFError, ConnectionError):
                raise StoreError(f"Spark failed. Its own log is {self._log}.") from None

    def _start(self) -> tuple[Connection, Capacity]:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        ours, theirs = multiprocessing.Pipe()
        with theirs, self._log.open("w") as output:
            process: subprocess.Popen[Any] = subprocess.Popen(
                [sys.executable, "-P", "-m", "tapecheck.spark.submit", str(theirs.fileno())],
                env=os.environ | spark_settings(),
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                pass_fds=[theirs.fileno()],
            )
        self._ending.enter_context(process)
        self._ending.callback(process.wait)
        self._ending.enter_context(ours)
        return ours, ours.recv()
