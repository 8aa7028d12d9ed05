"""Small partitions of a lake, and the nightly routine over them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pyarrow as pa

from tapecheck.delivering import place, plan_deliveries

DAYS = ("2024-03-04", "2024-03-05", "2024-03-06")


def trades(day, rows=3, hour=10, **constants):
    start = datetime.fromisoformat(day).replace(hour=hour, tzinfo=ZoneInfo("America/New_York"))
    columns = {
        "ts": [start + timedelta(seconds=row) for row in range(rows)],
        "price": [50 + row % 3 / 100 for row in range(rows)],
        "size": [100 + row for row in range(rows)],
    }
    return pa.table(columns | {name: [value] * rows for name, value in constants.items()})


def deliver(inbox, *arguments, pattern=None, **given):
    """The names of the manifests that were written or changed."""
    plans = plan_deliveries(inbox.home, arguments, given, pattern)
    placed = [place(inbox.home, plan, link=False) for plan in plans]
    return [
        manifest.rpartition("/")[2].removesuffix(".manifest.json") for manifest, is_new in placed if is_new
    ]


def standing(inbox):
    """The records that nothing has replaced, by manifest."""
    replaced = {earlier for record in inbox.records.values() for earlier in record["replaces"]}
    records = [
        each for key, each in inbox.records.items() if key not in replaced and not each["is_withdrawn"]
    ]
    return sorted(records, key=lambda record: (record["manifest"], record["load_state"]))


def states(inbox):
    return [record["load_state"] for record in standing(inbox)]
