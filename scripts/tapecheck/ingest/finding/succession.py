"""Which datasets stand at which manifests, and which have taken another's place."""

from collections import defaultdict

from tapecheck.ingest.finding.inbox import Sighting, is_out_of_sight, unlisted_inboxes
from tapecheck.ingest.finding.ledger import Ledger


def settle_manifests(ledger: Ledger, sightings: dict[str, Sighting]) -> None:
    announced: dict[str, list[str]] = defaultdict(list)
    for path, sighting in sorted(sightings.items()):
        announced[sighting.dataset_id].append(path)
    for dataset_id, paths in announced.items():
        _note_manifests(ledger, dataset_id, set(paths), sightings)

    unlisted = unlisted_inboxes(sightings)
    for dataset_id, record in ledger.records.items():
        if dataset_id in announced:
            continue
        successors = [sightings[path].dataset_id for path in record["manifests"] if path in sightings]
        if record["load_state"] == "loaded":
            for successor in successors:
                _replace(ledger, dataset_id, successor)
        elif not record["is_withdrawn"] and not is_out_of_sight(record["manifests"], unlisted):
            ledger.update(dataset_id, {"is_withdrawn": True, "successor_id": next(iter(successors), None)})


def _note_manifests(ledger: Ledger, dataset_id: str, paths: set[str], sightings: dict[str, Sighting]) -> None:
    record = ledger.records[dataset_id]
    keys = {sightings[path].announcement for path in paths}
    if record["load_state"] == "loaded":
        # A manifest that has left the inbox may still be named by another's `supersedes`.
        paths, keys = (
            paths | {path for path in record["manifests"] if path not in sightings},
            keys | set(record["announcements"]),
        )
    if (
        sorted(paths) != record["manifests"]
        or sorted(keys) != record["announcements"]
        or record["is_withdrawn"]
    ):
        listed = {"manifest": min(paths), "manifests": sorted(paths), "announcements": sorted(keys)}
        ledger.update(dataset_id, listed | {"is_withdrawn": False, "successor_id": None})


def _replace(ledger: Ledger, earlier: str, later: str) -> None:
    if ledger.records[later]["load_state"] != "loaded" or earlier in ledger.records[later]["replaces"]:
        return
    ledger.update(later, {"replaces": sorted([*ledger.records[later]["replaces"], earlier])})
    # A file that is put back as it was replaces the one that had replaced it.
    ledger.update(
        earlier, {"replaces": [other for other in ledger.records[earlier]["replaces"] if other != later]}
    )
