"""Tapecheck loads, simulates and presents market data. Its rules are the SQL of the dbt project."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tapecheck.api import Reader, open
    from tapecheck.errors import TapecheckError

__all__ = ["Reader", "TapecheckError", "open"]


def __getattr__(name: str) -> object:
    """The reader imports DuckDB, which `tapecheck --help` should not wait for."""
    if name not in __all__:
        raise AttributeError(f"module 'tapecheck' has no attribute {name!r}")
    from tapecheck import api

    return getattr(api, name)
