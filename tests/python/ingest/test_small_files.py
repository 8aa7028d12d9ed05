"""Small files are loaded in groups. Each must come out as it does alone."""

import logging
from datetime import datetime, timedelta

import pytest

from ingest.inbox_kit import OPEN_NS, TRADES, Inbox, parquet
from tapecheck import progress
from tapecheck.ingest.storing import parts

HEADER = "ts,price,size\n"
SPLIT = "symbol,ex_date,action,new_shares,old_shares\nAAA,2026-09-22,split,{},1\n"


def minutes(first, step, volume):
    times = (datetime.fromisoformat(first) + timedelta(minutes=step * count) for count in range(12))
    return "ts,open,high,low,close,volume\n" + "".join(f"{time},10,11,9,10,{volume}\n" for time in times)


def days(*dates):
    return "date,open,high,low,close,volume\n" + "".join(f"{date},10,11,9,10,5\n" for date in dates)


def ticks(*prices):
    return parquet(symbol=["OLD"] * len(prices), ts=[OPEN_NS] * len(prices), price=prices, size=prices)


BARS = {"feed": "intraday_bars", "symbol": "AAA"}
FILES = {
    "summer": (HEADER + "09:30:00,1,1\n09:31:00,2,2\n", {"symbol": "AAA", "date": "2026-09-22"}),
    "winter": (HEADER + "09:30:00,3,3\n\n09:31:00,x,4\n", {"symbol": "B'B", "date": "2026-01-22"}),
    "ragged": (HEADER + "09:30:00,5,5\n09:31:00,6\n", {"symbol": "CCC", "date": "2026-09-22"}),
    "quoted": (
        HEADER + '09:30:00,"7,1\n09:31:00,8,2\n09:32:00,9",3\n',
        {"symbol": "D", "date": "2026-09-22"},
    ),
    "empty": (HEADER, {"symbol": "EEE", "date": "2026-09-22"}),
    "undated": (HEADER + "09:30:00,1,1\n", {"symbol": "FFF"}),
    "own_symbols": (TRADES, {}),
    "two_days": (TRADES.replace("22T09:30:01", "23T09:30:01"), {}),
    "typed": (ticks(1.0, 2.0), {}),
    "typed_too": (ticks(3.0, float("nan"), 4.0), {}),
    "one_minute": (minutes("2026-09-22 09:30", 1, 100), BARS),
    "five_minutes": (minutes("2026-01-22 09:30", 5, 100), BARS),
    "no_volume": (minutes("2026-09-23 09:30", 1, 0), BARS),
    "daily": (days("2026-09-21", "2026-09-22"), {"feed": "daily_bars", "symbol": "AAA"}),
    "in_new_york": (days("2026-09-21 00:00:00-04:00"), {"feed": "daily_bars", "symbol": "AAA"}),
    "in_tokyo": (days("2026-09-21 00:00:00+09:00"), {"feed": "daily_bars", "symbol": "BBB"}),
    **{f"split_{shares}": (SPLIT.format(shares), {"feed": "corporate_actions"}) for shares in range(2, 7)},
}


def stored(inbox):
    return {
        record["manifest"]: (
            {name: value for name, value in record.items() if name != "parts"},
            [
                inbox.read(record, "columns(*)::varchar", feed)
                for feed in (record["feed"], "unreadable")
                if record["load_state"] == "loaded"
            ],
        )
        for record in inbox.records.values()
    }


@pytest.mark.parametrize("short_rows", [parts.SHORT_ROWS, 0], ids=["short", "long"])
def test_files_that_come_together_are_stored_as_when_each_comes_alone(tmp_path, monkeypatch, short_rows):
    monkeypatch.setattr(parts, "SHORT_ROWS", short_rows)
    together, alone = Inbox(tmp_path / "together"), Inbox(tmp_path / "alone")
    for inbox in (together, alone):
        inbox.configure("symbol_map.csv", "vendor_symbol,symbol\nOLD,NEW\n")
    for name, (content, fields) in FILES.items():
        together.deliver(name, content, **fields)
        alone.deliver(name, content, **fields)
        alone.refresh()
    records = {record["manifest"].partition(".")[0]: record for record in together.refresh()}

    assert stored(together) == stored(alone)
    assert {name for name, record in records.items() if record["reason"]} == {"undated", "in_tokyo"}
    assert together.read(records["winter"], "symbol, event_at::varchar, source_row") == [
        ("B'B", "2026-01-22 14:30:00", 1)
    ]
    assert together.read(records["five_minutes"], "distinct bar_seconds") == [(300,)]


def test_files_of_one_layout_share_their_queries_and_are_counted_aloud(inbox, monkeypatch, caplog):
    surveys, survey = [], parts._survey
    monkeypatch.setattr(parts, "_survey", lambda *given: surveys.append(1) or survey(*given))
    monkeypatch.setattr(progress, "SECONDS_BETWEEN", 0)
    monkeypatch.setattr(logging.getLogger(progress.__name__), "propagate", True)
    for number in range(5):
        inbox.deliver(f"{number}", HEADER + "09:30:00,1,1\n", symbol=f"S{number}", date="2026-09-22")
    with caplog.at_level(logging.INFO, progress.__name__):
        records = inbox.refresh()

    assert sorted(inbox.read(record, "symbol") for record in records) == [[(f"S{n}",)] for n in range(5)]
    assert len(surveys) == 1
    assert caplog.messages[-1] == "Loading deliveries: 5 of 5"


def test_the_files_of_one_delivery_keep_their_own_names_and_rows(inbox):
    for number in range(3):
        inbox.write(f"{number}.csv", TRADES.replace("10.5", f"{number}"))
    inbox.announce("all", "0.csv", "1.csv", {"path": "2.csv", "rows": 2})
    [record] = inbox.refresh()

    assert inbox.read(record, "source_file, source_row, price") == [
        (f"{number}.csv", row, price) for number in range(3) for row, price in ((1, number), (2, 20.25))
    ]
