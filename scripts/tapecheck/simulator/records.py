"""A vendor's table of companies from day to day, and the faults that a delivery of it can have."""

import copy
import json
import random
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

Record = dict[str, Any]

COUNTRIES = {"US": 40, "GB": 15, "DE": 12, "JP": 12, "FR": 10, "NL": 6, "CH": 4, "IS": 1}
BANDS = {"small": 50, "medium": 30, "large": 15, "giant": 5}
SECTORS = [f"sector {number}" for number in range(12)]
TAGS = ["esg", "index", "adr", "family", "state", "new"]
RATIOS = 12


class Companies:
    """On an ordinary day prices move, a varying few records are revised, and a few companies come and go."""

    def __init__(self, seed: int, size: int) -> None:
        self.random = random.Random(seed)
        self.last_id = 0
        self.records = [self.new_company() for _ in range(size)]

    def new_company(self) -> Record:
        draw = self.random
        self.last_id += 1
        company = {
            "id": f"C{self.last_id:06}",
            "name": f"Company {self.last_id}",
            "sector": draw.choice(SECTORS),
            "band": draw.choices(list(BANDS), list(BANDS.values()))[0],
            "is_listed": draw.random() < 0.7,
            "price": round(draw.lognormvariate(3.5, 1), 2),
            "employees": int(draw.lognormvariate(6, 1.5)) + 1,
            "revenue": round(draw.lognormvariate(17, 2)) if draw.random() < 0.75 else None,
            "tags": draw.sample(TAGS, draw.randrange(4)),
            "address": {
                "country": draw.choices(list(COUNTRIES), list(COUNTRIES.values()))[0],
                "city": f"City {draw.randrange(500)}" if draw.random() < 0.9 else None,
            },
        }
        for number in range(RATIOS):  # from nearly always there to very rare
            if draw.random() < 0.95 * 0.6**number:
                company[f"ratio_{number}"] = round(draw.gauss(0.1, 0.2), 4)
        return company

    def advance(self) -> None:
        draw = self.random
        activity, volatility = draw.lognormvariate(0, 0.4), 0.015 * draw.lognormvariate(0, 0.4)
        self.records = [each for each in self.records if draw.random() > 0.003 * activity]
        self.records += [self.new_company() for _ in self.records if draw.random() < 0.005 * activity]
        for company in self.records:
            company["price"] = round(company["price"] * draw.lognormvariate(0, volatility), 2)
            if draw.random() < 0.05 * activity:
                revised = self.new_company()
                company.update(
                    {key: revised[key] for key in draw.sample(list(revised)[2:], 3) if key != "price"}
                )

    def refresh(self) -> None:
        """The vendor's periodic revision of every company's accounts."""
        for company in self.records:
            company["employees"] += self.random.choice((1, 2, 3))
            if company["revenue"]:
                company["revenue"] = round(company["revenue"] * self.random.lognormvariate(0, 0.05))

    def delivery(self, day: date, fault: str | None = None) -> list[Record]:
        """A fault is in the one delivery, and leaves the vendor's table as it was."""
        records = [each | {"as_of": day.isoformat()} for each in self.records]
        if fault:
            records = copy.deepcopy(records)
            FAULTS[fault](self, records)
        return records


def _drop(_: Companies, records: list[Record]) -> None:
    for record in records:
        del record["address"]["city"]


def _empty(companies: Companies, records: list[Record]) -> None:
    for record in records:
        if companies.random.random() > 0.03:
            record["revenue"] = None


def _retype(_: Companies, records: list[Record]) -> None:
    for record in records:
        record["employees"] = str(record["employees"])


def _rescale(_: Companies, records: list[Record]) -> None:
    for record in records:
        record["price"] = round(record["price"] * 100)


def _double(_: Companies, records: list[Record]) -> None:
    records += list(records)


def _swell(companies: Companies, records: list[Record]) -> None:
    for record in records:
        if companies.random.random() < 0.25:
            record["band"] = "large"


def _empty_old_records(companies: Companies, records: list[Record]) -> None:
    """The oldest fifth lose their revenue, and as many of the newest gain one."""
    emptied = [record for record in records[: len(records) // 5] if record["revenue"]]
    filled = [record for record in reversed(records) if not record["revenue"]]
    for old, new in zip(emptied, filled, strict=False):
        new["revenue"], old["revenue"] = old["revenue"], None


def _cut(_: Companies, records: list[Record]) -> None:
    del records[len(records) * 3 // 5 :]


FAULTS: dict[str, Callable[[Companies, list[Record]], None]] = {
    "field dropped": _drop,
    "field emptied": _empty,
    "field retyped": _retype,
    "field rescaled": _rescale,
    "records doubled": _double,
    "band swells": _swell,
    "old records emptied": _empty_old_records,
    "file cut short": _cut,
}


def write_records(inbox: Path, source: str, day: date, records: list[Record]) -> str:
    """Returns the manifest's path in the inbox."""
    folder = inbox / source
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{day}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    manifest = {
        "source": source,
        "feed": "records",
        "table": "companies",
        "record_id": "id",
        "files": [{"path": f"{day}.jsonl"}],
        "delivered_at": f"{day}T06:00:00Z",
    }
    (folder / f"{day}.manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    return f"{source}/{day}.manifest.json"
