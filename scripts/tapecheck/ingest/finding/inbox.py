"""Finds manifests, and remembers what each announced so that an unchanged delivery costs only stats."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tapecheck.errors import ConfigError
from tapecheck.home import Home
from tapecheck.ingest.hashing import sha256_of
from tapecheck.ingest.rejection import PassingRejection

if TYPE_CHECKING:
    from tapecheck.ingest.finding.delivery import Context

MANIFEST_SUFFIX = ".manifest.json"

# None for a file that is not there.
Signature = str | None


def signature(path: Path | str) -> Signature:
    """The change time is in it because a copy can keep a file's size and modification time."""
    try:
        stat = os.stat(path)  # noqa: PTH116 - a Path costs more to make than the stat does
    except (OSError, ValueError):
        return None
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def size_in(stat: Signature) -> int:
    return int(stat.partition(":")[0]) if stat else 0


def find_manifests(inbox: Path, allowed: list[Path]) -> list[str]:
    """Relative to the inbox, in sort order. A link to a folder is followed once, if it leads to an allowed one."""
    found = []
    folders = [""]
    visited = [inbox.resolve()]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(f"{inbox}/{folder}"))
        except OSError:
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append(f"{folder}{entry.name}/")
            elif entry.is_symlink() and os.path.isdir(entry):  # noqa: PTH112 - it never raises
                target = Path(entry).resolve()
                if any(map(target.is_relative_to, allowed)) and not any(map(target.is_relative_to, visited)):
                    visited.append(target)
                    folders.append(f"{folder}{entry.name}/")
            # macOS leaves a "._" twin of each file on foreign disks.
            elif entry.name.lower().endswith(MANIFEST_SUFFIX) and not entry.name.startswith("._"):
                found.append(folder + entry.name)
    return sorted(found)


def allowed_folders(home: Home) -> list[Path]:
    """The inbox, and the folders in config/allowed_folders.txt, with links resolved."""
    path = home.config / "allowed_folders.txt"
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    except (OSError, UnicodeDecodeError) as error:
        raise ConfigError(f"config/{path.name} cannot be read ({error}). Save it as UTF-8.") from None
    listed = [line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#")]
    return [home.inbox.resolve(), *((home.root / Path(line).expanduser()).resolve() for line in listed)]


class Sighting(NamedTuple):
    """What a manifest announced when it was last read."""

    signatures: dict[str, Signature]
    dataset_id: str
    announcement: str
    settings_key: str | None
    lacks_files: bool


@dataclass
class FileHashes:
    known: dict[str, list[str]]

    def sha256(self, name: str, path: Path, stat: Signature) -> str:
        if self.known.get(name, [None])[0] != stat:
            try:
                self.known[name] = [str(stat), sha256_of(path)]
            except OSError as error:
                raise PassingRejection(f"{name} cannot be read: {error.strerror}.") from None
        return self.known[name][1]


class InboxCache:
    """Only a cache: it says nothing about what was committed, and losing it costs one round of hashing."""

    def __init__(self, home: Home, config_key: str) -> None:
        self._path, self._inbox, self._config_key = (
            home.store / "inbox_cache.json",
            str(home.inbox),
            config_key,
        )
        try:
            saved: dict[str, Any] = json.loads(self._path.read_bytes())
        except (OSError, ValueError):
            saved = {}
        self.hashes = FileHashes(saved.get("hashes", {}))
        self._sightings = saved["sightings"] if saved.get("config_key") == config_key else {}

    def manifests(self, context: "Context") -> list[str]:
        return find_manifests(context.home.inbox, context.allowed)

    def unchanged(self, manifest_path: str) -> Sighting | None:
        if manifest_path not in self._sightings:
            return None
        sighting = Sighting(*self._sightings[manifest_path])
        is_same = all(
            signature(f"{self._inbox}/{name}") == stat for name, stat in sighting.signatures.items()
        )
        return sighting if is_same and sighting.settings_key else None

    def save(self, sightings: dict[str, Sighting]) -> None:
        if {path: list(sighting) for path, sighting in sightings.items()} == self._sightings:
            return
        names = {name for sighting in sightings.values() for name in sighting.signatures}
        hashes = {name: entry for name, entry in self.hashes.known.items() if name in names}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self._path.with_suffix(".tmp")
        unfinished.write_text(
            json.dumps({"config_key": self._config_key, "hashes": hashes, "sightings": sightings})
        )
        unfinished.replace(self._path)
