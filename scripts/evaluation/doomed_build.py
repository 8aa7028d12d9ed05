"""A build that kills itself at a given step. Its progress, unlike its time, is the same on a busy machine."""

import marshal
import os
import signal
import sys
import threading
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import jinja2

BUILD = ["build", "--exclude-resource-type", "test", "--no-write-json", "--log-level", "error"]
FILE_CHANGES = {"os.rename", "os.link", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"}


class Step(NamedTuple):
    """The start of a node, or a change that Python is about to make to the home's files since then."""

    nodes: int
    changes: int


@dataclass(frozen=True)
class Aim:
    step: Step
    # Lets a kill fall within a node's queries.
    delay_seconds: float


class _Progress:
    def __init__(self, home: str, aim: Aim | None) -> None:
        self.home, self.aim = home, aim
        self.steps = [Step(0, 0)]
        self.lock = threading.Lock()

    def on_event(self, event: Any) -> None:
        if event.info.name == "NodeStart":
            self._advance(is_node=True)

    def on_audit(self, name: str, arguments: tuple[Any, ...]) -> None:
        is_change = name in FILE_CHANGES or (name == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_change and str(arguments[0]).startswith(self.home):
            self._advance(is_node=False)

    def _advance(self, *, is_node: bool) -> None:
        with self.lock:
            nodes, changes = self.steps[-1]
            self.steps.append(Step(nodes + 1, 0) if is_node else Step(nodes, changes + 1))
            if self.aim and self.steps[-1] >= self.aim.step:
                kill = threading.Timer(self.aim.delay_seconds, os.kill, [os.getpid(), signal.SIGKILL])
                self.aim = None
                kill.start()
                if not is_node:
                    kill.join()


def _compile_each_template_once(compiled: dict[tuple[str, str], CodeType]) -> None:
    compile_template = jinja2.Environment.compile

    def compile_once(environment: jinja2.Environment, source: str) -> CodeType:
        key = (type(environment).__name__, source)
        if key not in compiled:
            compiled[key] = compile_template(environment, source)
        return compiled[key]

    jinja2.Environment.compile = compile_once  # type: ignore[assignment, method-assign]


def run_build(environment: dict[str, str], templates: Path, aim: Aim | None, report: Connection) -> None:
    """For a process of its own. If it survives, it reports its steps and saves the Jinja that it compiled."""
    from dbt.cli.main import dbtRunner

    from evaluation.parsed_project import MANIFEST

    os.environ.update(environment)
    compiled = marshal.loads(templates.read_bytes()) if templates.exists() else {}
    _compile_each_template_once(compiled)
    progress = _Progress(environment["TAPECHECK_HOME"], aim)
    sys.addaudithook(progress.on_audit)
    succeeded = dbtRunner(MANIFEST, [progress.on_event]).invoke(BUILD).success
    if aim is None:
        templates.write_bytes(marshal.dumps(compiled))
        report.send(progress.steps)
    sys.exit(not succeeded)
