"""The dbt project as a newcomer meets it: the demo, the data tests, the docs site and the analyses."""

import json
import re

import pytest

from harness import PROJECT, TestHome
from tapecheck.config.rule_checks import read_seed
from tapecheck.demo import write_demo
from tapecheck.home import Home

KINDS = {row["kind"] for row in read_seed("rule_kinds")}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("demo"))
    write_demo(Home(home.root))
    return home.build()


@pytest.fixture(scope="module")
def site(demo):
    result = demo.dbt("docs", "generate")
    assert result.returncode == 0, result.stdout
    target = PROJECT / demo.environment()["DBT_TARGET_PATH"]
    return {name: json.loads((target / f"{name}.json").read_text()) for name in ("manifest", "catalog")}


def test_the_demo_has_promoted_and_held_datasets(demo):
    assert {"promoted", "quarantined", "validated"} <= set(demo.column("select state from datasets"))


def test_the_strict_gate_has_one_test_per_kind_and_fails_for_those_with_open_flags(demo):
    result = demo.dbt("test", "--select", "tag:data_quality", "--warn-error")
    outcomes = {
        kind: outcome
        for outcome, kind in re.findall(r"(PASS|FAIL)(?: \d+)? no_open_flags_dq_(\w+)_ ", result.stdout)
    }
    assert outcomes.keys() == KINDS and f"TOTAL={len(KINDS) + 2}" in result.stdout  # and the two hooks
    failed = {kind for kind, outcome in outcomes.items() if outcome == "FAIL"}
    assert failed == set(demo.column("select kind from triage")) and result.returncode == 1


@pytest.mark.slow
def test_the_strict_gate_passes_when_the_flags_are_older_than_since(demo):
    result = demo.dbt("test", "--select", "tag:data_quality", "--warn-error", "--vars", "since: 2030-01-01")
    assert result.returncode == 0, result.stdout


def test_every_model_and_column_is_described(site):
    undescribed = []
    for node_id, built in site["catalog"]["nodes"].items():
        node = site["manifest"]["nodes"][node_id]
        described = {
            name for name, column in node["columns"].items() if column["description"] not in ("", "TODO")
        }
        undescribed += [f"{node['name']}.{column}" for column in built["columns"].keys() ^ described]
        undescribed += [node["name"]] if node["description"] in ("", "TODO") else []
    assert len(site["catalog"]["nodes"]) > len(KINDS) and undescribed == []


def test_every_kind_has_a_model_that_reaches_triage(site):
    assert set(site["manifest"]["parent_map"]["model.tapecheck.int_new_flags"]) == {
        f"model.tapecheck.dq_{kind}" for kind in KINDS
    }


def test_every_published_table_has_an_enforced_contract(site):
    published = [
        node
        for node in site["manifest"]["nodes"].values()
        if (node["database"], node["schema"]) == ("tapecheck", "main")
        # dbt has no contracts for table macros.
        and node["resource_type"] == "model"
        and node["config"]["materialized"] != "as_of"
    ]
    assert published and [node["name"] for node in published if not node["contract"]["enforced"]] == []


def test_every_analysis_finds_something_in_the_demo(demo, site):
    analyses = [node for node in site["manifest"]["nodes"].values() if node["resource_type"] == "analysis"]
    assert analyses and [node["name"] for node in analyses if not demo.rows(node["compiled_code"])] == []
