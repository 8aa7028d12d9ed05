"""The temporary home that a scan works in."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tapecheck.errors import TapecheckError
from tapecheck.home import Home
from tapecheck.ingest.finding.places import INBOXES

VERDICT_TABLES = ("datasets", "triage", "incidents", "check_results")


@contextmanager
def temporary_home(config: str | Path | None) -> Iterator[Home]:
    if config is not None and not Path(config).is_dir():
        raise TapecheckError(f"The config folder {config} does not exist.")
    with tempfile.TemporaryDirectory(prefix="tapecheck-scan-") as folder:
        home = Home.at(folder)
        home.inbox.mkdir()
        if config is not None:
            shutil.copytree(config, home.config, copy_function=shutil.copyfile)
            home.config.chmod(0o700)
            # A scan judges only the files that it was given.
            (home.config / INBOXES).unlink(missing_ok=True)
        yield home
