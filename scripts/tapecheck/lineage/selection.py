"""A choice of partitions, and the build that a connection shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from duckdb import CatalogException, DuckDBPyConnection

from tapecheck.errors import TapecheckError
from tapecheck.home import Home
from tapecheck.sql import literal


@dataclass(frozen=True)
class Selection:
    """No sources or no symbols means all. A partition with no date or no source matches any."""

    tables: Sequence[str]
    sources: Sequence[str] = ()
    symbols: Sequence[str] = ()
    first_date: date | None = None
    last_date: date | None = None

    def condition(self) -> str:
        """In literals, which let DuckDB skip the other tables and symbols inside partition_versions."""
        conditions = [is_among("table_name", self.tables)]
        if self.symbols:
            conditions.append(is_among("symbol", self.symbols))
        if self.sources:
            conditions.append(f"(source is null or {is_among('source', self.sources)})")
        if self.first_date:
            conditions.append(f"(date is null or date >= date '{self.first_date}')")
        if self.last_date:
            conditions.append(f"(date is null or date <= date '{self.last_date}')")
        return " and ".join(conditions)


def is_among(column: str, values: Sequence[str]) -> str:
    return f"{column} in ({', '.join(map(literal, values))})" if values else "false"


def table_inputs(connection: DuckDBPyConnection) -> dict[str, list[str]]:
    """Each versioned table, and those that it reads."""
    try:
        return dict(connection.sql("select table_name, input_tables from main.lineage_tables").fetchall())
    except CatalogException:
        raise TapecheckError(
            "This database has no lineage. Run `tapecheck build`, and open the home's tapecheck.duckdb."
        ) from None


def build_of(connection: DuckDBPyConnection) -> str:
    """The last one appended: the clock can be set, so times do not order builds."""
    [(build_id,)] = connection.sql("select arg_max(build_id, rowid) from main.builds").fetchall()
    return str(build_id)


def home_of(connection: DuckDBPyConnection) -> Home:
    query = "select path from duckdb_databases() where database_name = current_database()"
    [(path,)] = connection.sql(query).fetchall()
    # A pin lies two folders below its home.
    for folder in Path(path).resolve().parents[:3]:
        if Home(folder).state.is_file():
            return Home(folder)
    raise TapecheckError(f"{path} is not in a Tapecheck home. Pass home= to say where to keep the record.")
