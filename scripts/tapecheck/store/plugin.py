"""The dbt-duckdb plugin that profiles.yml names. It binds a dbt invocation to a home."""

import os
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection
from duckdb import Error as DuckDBError

from tapecheck.errors import TapecheckError
from tapecheck.home import HOME_VARIABLE, Home, project_dir
from tapecheck.store.build import open_build
from tapecheck.store.lock import home_lock
from tapecheck.store.publish import publish

logger = AdapterLogger("Tapecheck")


class Plugin(BasePlugin):  # type: ignore[misc]
    def configure_connection(self, connection: DuckDBPyConnection) -> None:
        flags = get_flags()
        is_build = flags.WHICH == "build"
        is_narrowed = any(getattr(flags, name, None) for name in ("SELECT", "EXCLUDE", "SELECTOR"))
        try:
            home = _home()
            # Held until the process ends: even `dbt test` works in the home's private databases.
            self.lock = home_lock(home, on_wait=logger.info)
            build = open_build(
                connection, home, from_last_commit=is_build, keep_scratch=is_narrowed or not is_build
            )
        except (TapecheckError, OSError, DuckDBError) as error:
            raise DbtRuntimeError(str(error)) from None
        connection.create_function(
            "tapecheck_publish", lambda: publish(build), [], "varchar", side_effects=True
        )

    def configure_cursor(self, cursor: Any) -> None:
        cursor.execute("use scratch")


def _home() -> Home:
    if named := os.environ.get(HOME_VARIABLE):
        home = Home.at(named)
        if not home.inbox.is_dir() and not home.store.is_dir():
            raise TapecheckError(
                f"{HOME_VARIABLE} is {home.root}, which has no inbox/. Check the path, or create it."
            )
        return home

    from tapecheck.demo import write_demo  # slow to import, and only a checkout needs it

    home = Home.at(project_dir() / ".demo")
    if not home.inbox.is_dir():
        write_demo(home)
    return home
