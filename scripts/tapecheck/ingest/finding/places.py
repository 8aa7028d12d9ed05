"""The folders and prefixes that config/ names: further inboxes, and where else files may lie."""

import os
from pathlib import Path

from tapecheck.errors import ConfigError
from tapecheck.home import Home
from tapecheck.ingest.finding.s3 import as_url
from tapecheck.ingest.rejection import Rejection

ALLOWED, INBOXES = "allowed_folders.txt", "inboxes.txt"


def allowed_folders(home: Home) -> list[Path]:
    """The inboxes, and the folders in config/allowed_folders.txt, with links resolved."""
    listed = [place for name in (ALLOWED, INBOXES) for place in _places(home, name)]
    return [
        home.inbox.resolve(),
        *((home.root / each).resolve() for each in listed if isinstance(each, Path)),
    ]


def allowed_prefixes(home: Home) -> list[str]:
    return [place for name in (ALLOWED, INBOXES) for place in _places(home, name) if isinstance(place, str)]


def further_inboxes(home: Home) -> list[str]:
    """How the names of their manifests start: an address, an absolute path, or one from the home's inbox."""
    names = []
    for place in _places(home, INBOXES):
        if isinstance(place, str):
            names.append(place)
        elif not (folder := (home.root / place).resolve()).is_relative_to(home.inbox.resolve()):
            names.append(
                str(folder) if place.is_absolute() else os.path.relpath(folder, home.inbox.resolve())
            )
    return sorted(set(names))


def _places(home: Home, name: str) -> list[Path | str]:
    path = home.config / name
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigError(f"config/{name} cannot be read ({error}). Save it as UTF-8.") from None
    places: list[Path | str] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line and not line.startswith("#"):
                places.append(as_url(line) or Path(line).expanduser())
        except Rejection as problem:
            raise ConfigError(f"config/{name}, line {number}: {problem}") from None
    return places
