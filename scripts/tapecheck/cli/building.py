"""Runs dbt for a command: progress while it works, and one clear message if it fails."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from tapecheck import clock
from tapecheck.cli.common import console, say
from tapecheck.config import read_config
from tapecheck.errors import ConfigError, StoreError, TapecheckError
from tapecheck.home import Home
from tapecheck.originals.limit import STILL_WAITING, working_limit
from tapecheck.progress import LOADING
from tapecheck.runner import Event, Invocation, follow_dbt
from tapecheck.spark.requirements import check_requirements, spark_settings
from tapecheck.store.layout import check_format

# The data tests only repeat what triage says.
BUILD = ("build", "--exclude-resource-type", "test", "--exclude-resource-type", "unit_test")
# In their order, by the path of the models that mark their start.
STAGES = {
    "ingest/": LOADING,
    "inputs/": "Checking",
    "gate/verdicts": "Gating and publishing",
}
RESULTS = ("LogModelResult", "LogSeedResult", "LogSnapshotResult")
FAILURES = ("MainEncounteredError", "RunResultError")
# What the plugin and the hooks say to the user.
NOTES = ("AdapterEventInfo", "JinjaLogInfo")
CONFIG_MISTAKE = re.compile(r"(?<!\S)config/\S+(, line \d+| cannot be read| is not valid).*")
# How the traceback of a Python model ends, where the error's message is all that the user needs.
STORE_ERROR = re.compile(r"tapecheck\.errors\.StoreError: (.+)")
MAX_FAILURE_LINES = 20


def build_home(home: Home, *arguments: str, environment: Mapping[str, str] | None = None) -> None:
    """Raises ConfigError for a user's mistake, and StoreError for any other failure.

    A whole build is repeated while it leaves some of a lake waiting, and gets further each time.
    """
    _check_home(home)
    if environment is None:
        read_config(home)
    seen = set()
    while waiting := run_with_progress(home, [*BUILD, "--no-write-json", *arguments], environment):
        if arguments or waiting in seen:
            return
        seen.add(waiting)


def build_home_on_spark(home: Home) -> None:
    _check_home(home)
    read_config(home)
    check_requirements()
    build_home(home, environment={"TAPECHECK_ENGINE": "spark", **spark_settings()})


def run_with_progress(
    home: Home, arguments: Sequence[str], environment: Mapping[str, str] | None = None
) -> str | None:
    """Returns what the build said of the deliveries that wait, if any do."""
    with _watching(home) as watcher:
        watcher.run(Invocation(arguments, environment or {}))
        return next((line for line in watcher.told if line.startswith(STILL_WAITING)), None)


def _check_home(home: Home) -> None:
    if not home.inbox.is_dir() and not home.state.exists():
        raise TapecheckError(
            f"{home.root} is not a home: it has no inbox/. Run `tapecheck init`, or pass --home."
        )
    # The build would find these too, but only after dbt has started.
    check_format(home)
    clock.now()
    working_limit()


@contextmanager
def _watching(home: Home) -> Iterator["_Watcher"]:
    output = console(stderr=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn())
    display = Progress(*columns, console=output, transient=True)
    try:
        if output.is_terminal:
            display.start()
        yield _Watcher(home, display)
    finally:
        if output.is_terminal:
            display.stop()


class _Watcher:
    def __init__(self, home: Home, display: Progress) -> None:
        self.home = home
        self.display = display
        self.task = display.add_task("Starting dbt", total=None)
        self.stages_left = list(STAGES)
        self.told: list[str] = []
        self.errors: list[str] = []
        self.other_output: list[str] = []

    def run(self, invocation: Invocation) -> None:
        self.display.update(self.task, completed=0)
        if code := follow_dbt(self.home, invocation, self.note):
            raise self.failure(code)

    def tell(self, message: str) -> None:
        self.told += message.splitlines()
        say(message, stderr=True, output=self.display.console)

    def note(self, event: Event) -> None:
        if event.name == "LogStartLine":
            self.display.update(self.task, total=event.data["total"])
            self._enter(event.data["node_info"]["node_path"])
        elif event.name in RESULTS:
            self.display.advance(self.task)
        elif event.name in FAILURES:
            self.errors.append(event.message)
        elif event.name in NOTES and not event.message.startswith("Nothing was published"):
            message = event.message.removeprefix("Tapecheck adapter: ")
            if message.startswith(LOADING) and self.display.console.is_terminal:
                self.display.update(self.task, description=message)
            else:
                self.tell(message)
        elif event.name == "Output":
            self.other_output.append(event.message)

    def _enter(self, path: str) -> None:
        if not path.startswith(tuple(self.stages_left[:1])):
            return
        stage = STAGES[self.stages_left.pop(0)]
        self.display.update(self.task, description=stage)
        if not self.display.console.is_terminal:
            say(stage, stderr=True)

    def failure(self, code: int) -> TapecheckError:
        # The first error is the cause: the rest follow from it.
        cause = self.errors[0] if self.errors else "\n".join(self.other_output[-MAX_FAILURE_LINES:])
        if mistake := CONFIG_MISTAKE.search(cause):
            return ConfigError(mistake[0])
        if plain := STORE_ERROR.search(cause):
            cause = plain[1]
        lines = [line.strip() for line in cause.splitlines() if line.strip()][:MAX_FAILURE_LINES]
        ending = f"dbt was stopped by signal {-code}" if code < 0 else "dbt failed"
        return StoreError("\n".join([f"{ending}. The last published tables stand.", *lines]))
