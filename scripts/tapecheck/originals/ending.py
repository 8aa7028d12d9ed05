"""The end of a build under `keep: flags`: its working copies go, and it says what it left unchecked."""

from duckdb import DuckDBPyConnection

from tapecheck.home import Home
from tapecheck.ingest.storing.loader import SUMMARY
from tapecheck.originals.limit import STILL_WAITING, WAITING
from tapecheck.sql import literal
from tapecheck.store.pins import pinned
from tapecheck.store.upkeep import REGISTRY, kept_files

MAX_FAULTS_TOLD = 10


def delete_working_copies(home: Home, state: DuckDBPyConnection) -> None:
    """Every commit does this for every dataset, so the next one finishes what a kill cut short.

    A dataset's folder stays, with its unreadable rows: the registry loads again a dataset that has none.
    """
    folders = state.sql(f"select load_key from {REGISTRY} where lacks_rows").fetchall()
    present = [path for (folder,) in folders for path in (home.data / folder).glob("*")]
    if not present:
        return
    kept = {path for (path,) in state.sql("select path from internal.stg_files where is_kept").fetchall()}
    unwanted = [path for path in present if path.relative_to(home.store).as_posix() not in kept]
    for pin in pinned(home) if unwanted else ():
        needed = {file.path for file in kept_files(home, pin)}
        unwanted = [path for path in unwanted if path not in needed]
    # The summary goes first, since it tells the loader that the folder is whole.
    for path in sorted(unwanted, key=lambda path: path.name != SUMMARY):
        path.unlink()


def what_is_left(state: DuckDBPyConnection) -> list[str]:
    """Lines for the build's log."""
    lines = [
        f"Not checked: {reason}. `check_results` and `original_files` list what that leaves unchecked."
        for (reason,) in state.sql(
            f"select distinct reason from internal.unchecked where not is_waiting order by all limit {MAX_FAULTS_TOLD}"
        ).fetchall()
    ]
    [(count, first)] = state.sql(f"""
        select count(distinct dataset_id), min(manifest) from internal.stg_datasets
        where contains(reason, {literal(WAITING)})
            or dataset_id in (select dataset_id from internal.unchecked where is_waiting)
    """).fetchall()
    return lines + [f"{STILL_WAITING} {count:,}, from {first} on."] * bool(count)
