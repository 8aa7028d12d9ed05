"""Runs the dbt project for a home, in a process of its own, so that the caller never imports dbt."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from tapecheck.home import HOME_VARIABLE, Home, project_dir

# -P keeps the files of the current folder from standing in for modules.
DBT = (sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='dbt')")
# dbt's other variables were set for a project of the user's own, as DBT_TARGET=prod is.
KEPT_VARIABLES = ("DBT_TARGET_PATH", "DBT_LOG_PATH", "DBT_LOG_LEVEL_FILE", "DBT_USE_COLORS")


@dataclass(frozen=True)
class Event:
    """One line of dbt's structured log."""

    name: str
    level: str
    message: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Invocation:
    arguments: Sequence[str]
    variables: Mapping[str, str] = field(default_factory=dict)
    inherited_descriptors: Sequence[int] = ()
    folder: Path | None = None
    # Where standard error goes, if not among the events.
    errors: IO[str] | None = None

    def extended(self, *arguments: str, **variables: str) -> "Invocation":
        return replace(
            self, arguments=[*self.arguments, *arguments], variables={**self.variables, **variables}
        )


def dbt_environment(home: Home) -> dict[str, str]:
    """dbt's own files go into the home: an installed package must not be written to."""
    return {
        "DBT_TARGET_PATH": str(home.store / "dbt" / "target"),
        "DBT_LOG_PATH": str(home.store / "dbt" / "logs"),
        **{name: value for name, value in os.environ.items() if name in KEPT_VARIABLES or name[:4] != "DBT_"},
        HOME_VARIABLE: str(home.root),
        "DBT_PROJECT_DIR": str(project_dir()),
        "DBT_PROFILES_DIR": str(project_dir()),
    }


def run_dbt(
    home: Home, arguments: Sequence[str], variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    environment = dbt_environment(home) | dict(variables or {})
    return subprocess.run([*DBT, *arguments], env=environment, capture_output=True, text=True, check=False)


def follow_dbt(home: Home, invocation: Invocation, on_event: Callable[[Event], None]) -> int:
    """Reports each event as it happens, and returns dbt's exit code."""
    with subprocess.Popen(
        [*DBT, *invocation.arguments, "--log-format", "json", "--no-use-colors"],
        env=dbt_environment(home) | {"PYTHONUNBUFFERED": "1", **invocation.variables},
        cwd=invocation.folder,
        pass_fds=invocation.inherited_descriptors,
        stdout=subprocess.PIPE,
        stderr=invocation.errors or subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                on_event(_event(line))
        except BaseException:
            process.terminate()
            raise
    return process.returncode


def _event(line: str) -> Event:
    try:
        logged = json.loads(line)
        return Event(logged["info"]["name"], logged["info"]["level"], logged["info"]["msg"], logged["data"])
    except (ValueError, KeyError, TypeError):
        return Event("Output", "info", line.rstrip(), {})
