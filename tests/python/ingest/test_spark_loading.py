"""The tasks that hash and load, run in this process, against the loader of an ordinary build."""

import hashlib

import pytest

from ingest.inbox_kit import TRADES, Inbox
from spark_cases import InProcess
from tapecheck.ingest.storing import loader
from tapecheck.ingest.storing.file_loader import FileLoader
from tapecheck.spark import engine


@pytest.fixture
def cluster(inbox, monkeypatch):
    """Its `on_driver` lists the work on whole files that no task did."""
    cluster = InProcess(inbox.home.root, 1000)
    cluster.on_driver = []
    monkeypatch.setattr(engine, "_cluster", cluster)

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*arguments):
            cluster.on_driver += [name] * (not cluster.is_in_task)
            return work(*arguments)

        monkeypatch.setattr(owner, name, watched)

    watch(hashlib, "file_digest")
    watch(FileLoader, "parse")
    return cluster


def deliver_days(inbox):
    for day in range(21, 25):
        inbox.deliver(f"day{day}", TRADES.replace("09-22", f"09-{day}"))


def as_in_an_ordinary_build(folder, deliver):
    plain = Inbox(folder / "plain")
    deliver(plain)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_cluster", None)
        plain.refresh()
    return plain.records


def test_tasks_hash_and_load_a_backfill_and_the_driver_reads_no_file(inbox, cluster, tmp_path):
    deliver_days(inbox)
    assert [record["rows"] for record in inbox.refresh()] == [2] * 4
    assert cluster.told == ["Hashing files on Spark, in 2 tasks", "Loading deliveries on Spark, in 2 tasks"]
    assert cluster.on_driver == []
    assert inbox.records == as_in_an_ordinary_build(tmp_path, deliver_days)


def test_an_unchanged_inbox_gives_no_task(inbox, cluster):
    deliver_days(inbox)
    inbox.refresh()
    cluster.told.clear()
    assert (inbox.refresh(), cluster.told) == ([], [])


def test_a_bad_file_is_rejected_with_its_reason_and_the_others_of_its_task_are_loaded(inbox, cluster):
    deliver_days(inbox)
    inbox.write("day22.csv", TRADES)
    inbox.announce("day22", {"path": "day22.csv", "rows": 3})
    reasons = {record["manifest"][:5]: record["reason"] for record in inbox.refresh()}
    assert "it has 2 rows, but the manifest's row count is 3" in reasons.pop("day22")
    assert reasons == dict.fromkeys(["day21", "day23", "day24"])


def test_of_two_attempts_at_one_load_the_later_leaves_the_files_of_the_first(tmp_path):
    for attempt in ("first", "later"):
        (tmp_path / attempt).mkdir()
        (tmp_path / attempt / loader.SUMMARY).write_text(attempt)
        loader._seal(tmp_path / attempt, tmp_path / "stored")
    assert (tmp_path / "stored" / loader.SUMMARY).read_text() == "first"
