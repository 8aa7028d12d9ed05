"""Has dbt compile the project into steps. A wheel is built with them; a checkout makes them on first use."""

import csv
import json
import shutil
import tempfile
from dataclasses import asdict, replace
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock

from tapecheck.config.rule_checks import read_seed
from tapecheck.errors import StoreError
from tapecheck.home import Home, project_dir
from tapecheck.runner import PARSE_FILE, run_dbt
from tapecheck.steps.first_build import scanning, supply_stored_files
from tapecheck.steps.running import create_empty, run_steps
from tapecheck.steps.step import STEPS_FILE, Step, read_compiled
from tapecheck.store.build import new_build
from tapecheck.store.code_hash import code_hash, without_comments
from tapecheck.store.files import replacing
from tapecheck.store.sources import select_rows

Node = dict[str, Any]
# What dbt adds to the select of a snapshot.
SNAPSHOT_COLUMNS = "delivered_at as dbt_valid_from, null::timestamp as dbt_valid_to"


def compile_into(folder: Path, sources: dict[str, int]) -> None:
    """Writes the steps and dbt's parse, unless they are there for these sources."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"), tempfile.TemporaryDirectory(prefix="tapecheck-compile-") as scratch:
        earlier = read_compiled(folder)
        if earlier.get("sources") == sources:
            return
        home = Home.at(scratch)
        home.inbox.mkdir()
        steps = _with_columns(home, _steps(_recompile(home, earlier, sources) or _compile(home)))
        with replacing(folder / PARSE_FILE) as temporary:
            shutil.copyfile(home.root / PARSE_FILE, temporary)
        with replacing(folder / STEPS_FILE) as temporary:
            fields = {"sources": sources, "code_hash": code_hash(), "steps": [asdict(step) for step in steps]}
            temporary.write_text(json.dumps(fields))


def _compile(home: Home, *names: str) -> dict[str, Node]:
    selection = ["--select", *names] if names else []
    result = run_dbt(
        home,
        [
            "compile",
            "--no-populate-cache",
            *selection,
            "--exclude",
            "resource_type:test",
            "resource_type:analysis",
        ],
        {"DBT_TARGET_PATH": str(home.root), "DBT_LOG_PATH": str(home.root), "DBT_LOG_LEVEL_FILE": "none"},
    )
    if result.returncode:
        raise StoreError(f"dbt could not compile the project:\n{result.stdout[-3000:]}{result.stderr}")
    return dict(json.loads((home.root / "manifest.json").read_bytes())["nodes"])


def _recompile(home: Home, earlier: dict[str, Any], sources: dict[str, int]) -> dict[str, Node] | None:
    """Compiles only the models that were edited, where nothing else was. That is how a rule is worked on."""
    edited = [Path(name) for name, _ in sources.items() ^ earlier.get("sources", {}).items()]
    if not all(path.parts[0] == "models" and path.suffix == ".sql" for path in edited):
        return None
    nodes = _compile(home, *{path.stem for path in edited})
    by_relation = {step["relation"]: step for step in earlier["steps"]}
    for node in filter(_is_step, nodes.values()):
        if node["relation_name"] not in by_relation:
            return None
        if node["resource_type"] != "seed" and not node.get("compiled"):
            node["compiled_code"] = by_relation[node["relation_name"]]["sql"]
    return nodes


def _is_step(node: Node) -> bool:
    return (
        node["resource_type"] in ("model", "seed", "snapshot") and node["config"]["materialized"] != "as_of"
    )


def _steps(nodes: dict[str, Node]) -> dict[str, Step]:
    built = {key: node for key, node in nodes.items() if _is_step(node)}
    steps = {node["name"]: _step(node, built) for _, node in sorted(built.items())}
    order = TopologicalSorter({name: step.reads for name, step in steps.items()}).static_order()
    return {name: steps[name] for name in order}


def _step(node: Node, nodes: dict[str, Node]) -> Step:
    parents = [nodes[key] for key in node["depends_on"].get("nodes", ()) if key in nodes]
    across_symbols = node["config"]["meta"].get("across_symbols")
    step = Step(node["name"], node["relation_name"], "table", "", [], _feeds(node), {}, across_symbols)
    if node["resource_type"] == "seed":
        return replace(step, sql=_seed_select(node))
    if node["language"] == "python":
        reads = sorted(parent["name"] for parent in parents)
        return replace(step, kind="python", sql=Path(node["original_file_path"]).as_posix(), reads=reads)
    lines = without_comments(node["compiled_code"]).splitlines()
    sql = "\n".join(line.strip() for line in lines if line.strip())
    # A parent that only a comment names is there for dbt's order of building.
    step = replace(
        step, sql=sql, reads=sorted(each["name"] for each in parents if each["relation_name"] in sql)
    )
    if node["resource_type"] == "snapshot":
        return replace(step, kind="snapshot")
    return replace(step, kind="view") if "view" in node["config"]["materialized"] else step


def _feeds(node: Node) -> list[str] | None:
    kinds = [row for row in read_seed("rule_kinds") if node["name"] == f"dq_{row['kind']}"]
    kinds = [row for row in kinds if row["scope"] != "neighbours"]  # int_across_sessions judges those.
    # A rule on whole sources can find that a feed has not come.
    if kinds and all(row["scope"] != "source" for row in kinds):
        return [row["feed"] for row in kinds]
    feeds: list[str] | None = node["config"]["meta"].get("feeds")
    return feeds


def _seed_select(node: Node) -> str:
    with (project_dir() / node["original_file_path"]).open(encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file)
        rows = [{name: cell or None for name, cell in row.items()} for row in reader]
        return select_rows(
            {name: node["config"]["column_types"][name] for name in reader.fieldnames or ()}, rows
        )


def _with_columns(home: Home, steps: dict[str, Step]) -> list[Step]:
    """Binds every step, to find mistakes, and to learn the columns of those that a scan will leave empty."""
    build = new_build(home, {})
    home.work.mkdir(parents=True, exist_ok=True)
    described = {}
    with duckdb.connect() as connection, scanning(connection, build, code_hash=""):
        supply_stored_files(connection, [])
        for name, step in steps.items():
            if step.kind == "python":
                run_steps(connection, steps, [name], given=step.reads)
            query = {
                "python": f"from {step.relation}",
                "snapshot": f"select *, {SNAPSHOT_COLUMNS} from ({step.sql})",
            }
            try:
                relation = connection.sql(query.get(step.kind, step.sql))
            except duckdb.Error as error:
                raise StoreError(f"The model {name} has a mistake. {error}") from None
            described[name] = replace(
                step, columns=dict(zip(relation.columns, map(str, relation.types), strict=True))
            )
            if step.kind != "python":
                connection.execute(create_empty(described[name]))
    return list(described.values())
