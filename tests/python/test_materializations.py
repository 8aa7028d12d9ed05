"""The project's own materializations, on a small project."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml

from harness import PROJECT

APPEND = "{{ config(materialized='incremental', incremental_strategy='append') }}"


@pytest.fixture
def project(tmp_path):
    output = {"type": "duckdb", "path": str(tmp_path / "scratch.duckdb"), "disable_transactions": True}
    (tmp_path / "profiles.yml").write_text(yaml.safe_dump({"one": {"outputs": {"default": output}}}))
    (tmp_path / "dbt_project.yml").write_text("{name: one, profile: one}")
    (tmp_path / "models").mkdir()
    (tmp_path / "macros").mkdir()
    for name in ("replace_in_place.sql", "incremental.sql", "enforce_contract.sql"):
        (tmp_path / "macros" / name).write_text((PROJECT / "macros/materializations" / name).read_text())
    return tmp_path


def run(project, **models):
    for name, sql in models.items():
        (project / f"models/{name}.sql").write_text(sql)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    command = [Path(sys.executable).with_name("dbt"), "run", "--no-send-anonymous-usage-stats"]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, timeout=120)


def test_a_contract_refuses_another_type_but_not_another_name_for_the_same_type(project):
    contract = {
        "config": {"contract": {"enforced": True}},
        "columns": [{"name": "size", "data_type": "int8"}],
    }
    models = [{"name": name, **contract} for name in ("kept", "broken")]
    (project / "models/models.yml").write_text(yaml.safe_dump({"models": models}))

    output = run(project, kept="select 1::bigint as size", broken="select 'one' as size").stdout

    assert "PASS=1 WARN=0 ERROR=1" in output
    assert "Error in model broken" in output and "data type mismatch" in output


def test_an_incremental_model_keeps_its_rows_when_it_gains_a_column(project):
    run(project, log=APPEND + "select 1 as step")
    run(project, log=APPEND + "select 'new' as note, 2 as step")

    with duckdb.connect(project / "scratch.duckdb") as connection:
        assert connection.sql("select step, note from log order by step").fetchall() == [
            (1, None),
            (2, "new"),
        ]
