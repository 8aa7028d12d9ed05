"""What would run on Spark, and what a user without it is told. These need neither Spark nor Java."""

import json
import re
from importlib.metadata import PackageNotFoundError

import pytest

from command_line import tapecheck
from harness import PROJECT, TestHome
from tapecheck.config.rule_checks import read_seed
from tapecheck.spark import requirements
from tapecheck.spark.plan import plan_stages

TICK_KINDS = {row["kind"] for row in read_seed("rule_kinds") if row["scope"] == "session"}
COMMENTS_AND_JINJA = re.compile(r"--[^\n]*|\{#.*?#\}|\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
# The commonest slips. docs/spark.md says what to write instead.
DUCKDB_ONLY = re.compile(
    r"::|//|\bby name\b|\* replace\b|\bignore nulls\)|\barg_m(?:in|ax)\(|\basof\b|\bunnest\(|\bover \w+ -"
)


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("plan"))
    result = home.dbt("parse")
    assert result.returncode == 0, result.stdout
    manifest = PROJECT / home.environment()["DBT_TARGET_PATH"] / "manifest.json"
    return plan_stages(json.loads(manifest.read_bytes())["nodes"])


def test_the_tick_rules_and_no_others_run_on_spark(plan):
    rules = {node["name"].removeprefix("dq_") for node in plan.on_spark if "data_quality" in node["tags"]}
    # That one is a daily rule, to which Spark hands each tape's closing trade.
    assert rules == TICK_KINDS - {"close_mismatch"}
    assert "int_closing_trades" in [node["name"] for node in plan.outputs]


def test_no_view_of_the_ticks_passes_between_the_engines(plan):
    passed = [*plan.inputs, *plan.outputs]
    assert [node["name"] for node in passed if "pending_ticks" in node["tags"]] == []
    assert [
        node["name"]
        for node in plan.inputs
        if re.search(r"stored_rows\('(trades|quotes|events)", node["raw_code"])
    ] == []


def test_models_on_spark_are_plain_tables_and_views_in_sql_that_it_reads(plan):
    assert {node["config"]["materialized"] for node in plan.on_spark} == {"table", "view"}
    slips = {
        node["name"]: DUCKDB_ONLY.findall(COMMENTS_AND_JINJA.sub("", node["raw_code"]))
        for node in plan.on_spark
    }
    assert {name: found for name, found in slips.items() if found} == {}


def refusal(folder):
    home = TestHome(folder)
    result = tapecheck("build", "--engine", "spark", "--home", home.root)
    assert result.code == 2 and list(home.root.iterdir()) == [home.inbox]
    return result.err


def test_without_the_extra_the_command_says_how_to_install_it(tmp_path, monkeypatch):
    def not_installed(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(requirements, "version", not_installed)
    assert "needs dbt-spark. Install the extra" in refusal(tmp_path)


@pytest.mark.parametrize("has_old_java", [False, True])
def test_without_a_recent_java_the_command_says_so(tmp_path, monkeypatch, has_old_java):
    if has_old_java:
        java = tmp_path / "bin" / "java"
        java.parent.mkdir()
        java.write_text("#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n")
        java.chmod(0o755)
    monkeypatch.setattr(requirements, "version", lambda name: "1")
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    assert "needs Java 17 or later" in refusal(tmp_path / "home")


def test_a_home_whose_path_spark_would_take_for_a_pattern_is_refused(tmp_path):
    assert "the path has [ ] in it" in refusal(tmp_path / "ticks [old]")
