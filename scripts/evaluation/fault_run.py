"""Kills builds at random moments, and checks that each home ends as an undisturbed one does."""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import duckdb

from tapecheck.demo import write_demo
from tapecheck.home import Home
from tapecheck.runner import DBT, dbt_environment
from tapecheck.store.published import open_published

BUILD = (*DBT, "build", "--exclude-resource-type", "test", "--no-write-json")
NOW = "2026-12-01T00:00:00Z"
# Every build has an id of its own, and a kill just after the commit leaves one build more.
UNCOMPARED_TABLES, UNCOMPARED_COLUMNS = ("builds",), ("build_id",)

Contents = dict[str, object]


def published_tables(published: duckdb.DuckDBPyConnection) -> Contents:
    tables = published.execute(
        """
        select table_name, list('"' || column_name || '"' order by column_index) from duckdb_columns()
        where database_name = 'tapecheck' and schema_name = 'main'
            and not list_contains(?, table_name) and not list_contains(?, column_name)
        group by all
        """,
        [list(UNCOMPARED_TABLES), list(UNCOMPARED_COLUMNS)],
    ).fetchall()
    # Floats are cut short: the last digits of a sum depend on the order of its terms.
    digest = "sum(hash(regexp_replace(json_array({})::varchar, '(\\.\\d{{6}})\\d+', '\\1', 'g')))"
    return {
        table: published.execute(
            f"select count(*), {digest.format(', '.join(columns))} from {table}"
        ).fetchone()
        for table, columns in tables
    }


def contents(home: Home) -> Contents:
    with open_published(home) as published:
        return published_tables(published)


def canonical_files(home: Home) -> dict[Path, int]:
    return {
        path.relative_to(home.root): path.stat().st_size
        for path in home.canonical.rglob("*")
        if path.is_file()
    }


class Bench:
    """A home built from half of the demo's deliveries, with the other half waiting in its inbox."""

    def __init__(self, folder: Path) -> None:
        self.home, self.saved = Home.at(folder / "home"), folder / "saved"
        self.environment = {"DBT_TARGET_PATH": str(folder / "target")} | dict(os.environ)
        self.environment = dbt_environment(self.home) | self.environment
        self.environment |= {"TAPECHECK_HOME": str(self.home.root), "TAPECHECK_NOW": NOW}
        write_demo(self.home)
        held_back = sorted(self.home.inbox.rglob("*.manifest.json"))[::2]
        for manifest in held_back:
            manifest.rename(manifest.with_suffix(".later"))
        self.build()
        for manifest in held_back:
            manifest.with_suffix(".later").rename(manifest)
        self.before = contents(self.home)
        shutil.copytree(self.home.root, self.saved)

        started = time.monotonic()
        with self.start() as process:
            self.wait_for_work(process)
            self.startup_seconds = time.monotonic() - started
            process.communicate()
        self.work_seconds = time.monotonic() - started - self.startup_seconds
        self.after, self.canonical = contents(self.home), canonical_files(self.home)
        if self.after == self.before:
            raise RuntimeError("The undisturbed build changed nothing, so there is nothing to lose.")

    def start(self) -> subprocess.Popen[str]:
        return subprocess.Popen(BUILD, env=self.environment, stdout=subprocess.PIPE, text=True)

    @staticmethod
    def wait_for_work(process: subprocess.Popen[str], line_with: str = "Concurrency") -> None:
        """dbt touches no home while it starts and parses, so a kill there would prove nothing."""
        next((line for line in process.stdout or () if line_with in line), None)

    def build(self) -> None:
        result = subprocess.run(BUILD, env=self.environment, capture_output=True, text=True, check=False)
        if result.returncode:
            raise RuntimeError(result.stdout[-3000:])

    def kill_and_recover(self, share: float, *, in_commit: bool) -> str:
        """Returns what the kill left published. Raises AssertionError if anything was lost or half done."""
        shutil.rmtree(self.home.root)
        shutil.copytree(self.saved, self.home.root)
        with open_published(self.home) as reader:
            with self.start() as process:
                self.wait_for_work(process)
                if in_commit:
                    self.wait_for_commit(process)
                time.sleep(share * (0.15 if in_commit else self.work_seconds))
                process.send_signal(signal.SIGKILL)
            left = contents(self.home)
            assert left in (self.before, self.after), "the kill left half a result published"
            self.build()
            assert published_tables(reader) == self.before, "the open reader's tables changed"
        recovered = contents(self.home)
        differing = [table for table in self.after if recovered.get(table) != self.after[table]]
        assert not differing, f"after recovery these tables differ: {differing}"
        assert canonical_files(self.home) == self.canonical, "after recovery canonical/ differs"
        return "the old tables" if left == self.before else "the new tables"

    def wait_for_commit(self, process: subprocess.Popen[str]) -> None:
        while process.poll() is None and not (self.home.work / "published.duckdb").exists():
            time.sleep(0.001)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance, outcomes = random.Random(arguments.seed), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for number in range(1, arguments.kills + 1):
            # The commit is a sliver of a build and the likeliest place for a fault, so it gets a third of the kills.
            try:
                left = bench.kill_and_recover(chance.random(), in_commit=number % 3 == 0)
                outcome = f"recovered; the kill left {left}"
            except AssertionError as fault:
                outcome = f"FAILED: {fault}"
            outcomes[outcome] += 1
            print(f"{number:3} {outcome}", flush=True)
    print(*(f"{count} {outcome}" for outcome, count in outcomes.items()), sep="\n")
    sys.exit(any(outcome.startswith("FAILED") for outcome in outcomes))


if __name__ == "__main__":
    main()
