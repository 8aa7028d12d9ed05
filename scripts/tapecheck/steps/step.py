"""A step is one compiled node of the dbt project."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from tapecheck.home import derived_dir, is_checkout, project_dir

STEPS_FILE = "steps.json"
SOURCES = (
    *(
        "*.yml",
        "models/**/*",
        "macros/**/*",
        "seeds/*",
        "snapshots/*",
        "scripts/tapecheck/steps/compiling.py",
    ),
    # These give the columns of what the steps read.
    *(f"scripts/tapecheck/{name}.py" for name in ("feeds", "config/files", "ingest/columns")),
)


@dataclass(frozen=True)
class Step:
    name: str
    relation: str
    # A snapshot needs earlier builds, so outside a home it is empty.
    kind: Literal["table", "view", "python", "snapshot"]
    # For a Python model, its file within the project.
    sql: str
    reads: list[str]
    # It has no rows unless one of these feeds was delivered. None where it may always have some.
    feeds: list[str] | None
    columns: dict[str, str]
    # How Spark may share out a step whose rows depend on several symbols of a session. docs/spark.md explains.
    across_symbols: Literal["by_minute", "by_session"] | None = None


@cache
def load_steps() -> dict[str, Step]:
    """By name, each after those that it reads."""
    return {fields["name"]: Step(**fields) for fields in _compiled()["steps"]}


def compiled_code_hash() -> str:
    return str(_compiled()["code_hash"])


@cache
def _compiled() -> dict[str, Any]:
    compiled = read_compiled(derived_dir())
    if is_checkout() and compiled.get("sources") != (sources := hash_sources()):
        from tapecheck.steps.compiling import compile_into

        compile_into(derived_dir(), sources)
        return read_compiled(derived_dir())
    return compiled


def read_compiled(folder: Path) -> dict[str, Any]:
    path = folder / STEPS_FILE
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def hash_sources() -> dict[str, int]:
    """A checksum of each file that the steps follow from."""
    project = project_dir()
    return {
        path.relative_to(project).as_posix(): zlib.crc32(path.read_bytes())
        for pattern in SOURCES
        for path in project.glob(pattern)
        if path.suffix not in ("", ".pyc") and not path.name.startswith(".")
    }
