"""Packs what Spark ships to its executors."""

from importlib.metadata import files
from pathlib import Path
from zipfile import ZipFile

PACKAGE = Path(__file__).resolve().parents[1]


def pack_code(folder: Path) -> Path:
    path = folder / "tapecheck.zip"
    with ZipFile(path, "w", strict_timestamps=False) as archive:
        for file in sorted(PACKAGE.rglob("*")):
            if file.is_file() and file.suffix != ".pyc":
                archive.write(file, file.relative_to(PACKAGE.parent))
    return path


def pack_duckdb(folder: Path) -> Path:
    """The driver's own DuckDB, which runs on an executor of the same platform."""
    path = folder / "duckdb.zip"
    with ZipFile(path, "w", strict_timestamps=False) as archive:
        for file in files("duckdb") or ():
            if file.suffix != ".pyc" and ".." not in file.parts:
                archive.write(str(file.locate()), file)
    return path
