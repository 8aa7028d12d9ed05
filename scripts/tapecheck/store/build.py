"""One dbt invocation's hold on a home: the lock, and the databases that it works in."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from duckdb import DuckDBPyConnection

from tapecheck import clock
from tapecheck.config import Config, read_config
from tapecheck.config.narrowing import Narrowing, read_narrowing
from tapecheck.errors import StoreError
from tapecheck.home import Home, project_dir
from tapecheck.sql import literal
from tapecheck.store.layout import prepare_store
from tapecheck.store.preview import Preview
from tapecheck.store.sources import create_sources, create_table
from tapecheck.store.stage import Stage, new_build_id

DEFAULT_MEMORY_LIMIT = "3GB"
# A change to any of these can change a flag, so it makes every partition pending.
RULE_CODE = (
    "macros",
    "seeds",
    "models/staging",
    "models/intermediate",
    "models/data_quality",
    "models/versions",
)

_current: "Build | None" = None


@dataclass(frozen=True)
class Build:
    home: Home
    config: Config
    now: datetime
    narrowing: Narrowing
    preview: Preview | None
    build_id: str


def current_build() -> Build:
    """For the Python models, which dbt calls with no way to pass them anything."""
    if _current is None:
        raise StoreError("No build is open: the tapecheck plugin is missing from profiles.yml.")
    return _current


def open_build(
    connection: DuckDBPyConnection,
    home: Home,
    variables: Mapping[str, object],
    stage: Stage | None,
    *,
    from_last_commit: bool,
    keep_scratch: bool,
) -> Build:
    """Attaches `tapecheck` and `scratch`. The caller holds the home's lock."""
    global _current
    preview = Preview.from_environment()
    config = read_config(home, preview.config if preview else None)
    build_id = stage.build_id if stage else new_build_id()
    build = Build(home, config, clock.now(), read_narrowing(variables, config), preview, build_id)
    prepare_store(home)

    if stage and stage.built:
        # The sources stay as the first stage read them, whatever has changed in config/ since.
        attach_databases(connection, home)
    else:
        if from_last_commit or not home.working_database.exists():
            _discard_work(home, keep_scratch and not stage)
            if home.state.exists():
                shutil.copyfile(home.state, home.working_database)
        attach_databases(connection, home)
        create_sources(connection, home, build.config, build.build_id, build.now, _code_hash())
        create_table(connection, "scratch.runtime.narrowing", Narrowing, [build.narrowing])
    _current = build
    return build


def attach_databases(connection: DuckDBPyConnection, home: Home) -> None:
    memory_limit = os.environ.get("TAPECHECK_MEMORY_LIMIT", DEFAULT_MEMORY_LIMIT)
    connection.execute(f"""
        set global timezone = 'UTC';
        set global memory_limit = {literal(memory_limit)};
        set global temp_directory = {literal(home.work / "spill")};
        -- On a low estimate of its rows, an as-of join would otherwise run as a nested loop.
        set global asof_loop_join_threshold = 0;
        -- Nothing is recovered from a build that was cut short, so it keeps no log and saves only at its end.
        set global checkpoint_threshold = '1TB';
        attach {literal(home.working_database)} as tapecheck (recovery_mode no_wal_writes);
        attach {literal(home.scratch_database)} as scratch (recovery_mode no_wal_writes);
    """)


def _discard_work(home: Home, keep_scratch: bool) -> None:
    home.work.mkdir(exist_ok=True)
    for path in home.work.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif not (keep_scratch and path.name.startswith(home.scratch_database.name)):
            path.unlink()


def _code_hash() -> str:
    digest = hashlib.sha256()
    for folder in RULE_CODE:
        for path in sorted((project_dir() / folder).rglob("*")):
            if path.suffix in (".sql", ".csv", ".py"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
