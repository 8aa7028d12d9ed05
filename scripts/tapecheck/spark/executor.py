"""A task's first steps on an executor, which may not yet have Tapecheck or DuckDB to import."""

import pickle
import sys
from importlib.metadata import PackageNotFoundError, version

from pyspark import SparkFiles

CODE_ARCHIVE, DUCKDB_ARCHIVE = "tapecheck-code", "tapecheck-duckdb"


def attempt(duckdb_version: str, is_shipped: bool, threads: int, task: bytes) -> bytes | str:
    """The task's pickled result, or why it could not run here. To raise would make Spark cancel the others."""
    try:
        if is_shipped and "tapecheck" not in sys.modules:
            sys.path.insert(0, SparkFiles.get(CODE_ARCHIVE))
            if _installed_duckdb() != duckdb_version:
                sys.path.insert(0, SparkFiles.get(DUCKDB_ARCHIVE))
        import duckdb

        if duckdb.__version__ != duckdb_version:
            return f"an executor has DuckDB {duckdb.__version__}, and the driver {duckdb_version}"
        return pickle.dumps(pickle.loads(task)(threads))
    except ModuleNotFoundError as error:
        return f"{sys.executable} has no {error.name}. Install Tapecheck for that Python on each executor."
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def _installed_duckdb() -> str | None:
    try:
        return version("duckdb")
    except PackageNotFoundError:
        return None
