"""Times the package's generic tests on tables of a given size, against dbt's own `unique` test in the same run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

PROJECT = Path(__file__).resolve().parents[2]

# Slow waves with a cent or two of noise: 100 symbols ticking once a second, or 2,500 days a symbol.
TICKS = """
select
    n as seq, 'S' || n % 100 as symbol, timestamp '2026-09-22 13:30:00' + to_milliseconds(n * 10) as ts,
    round(50 + sin(n / 50000 + n % 100) + hash(n) % 3 / 100, 2) * if(n % 99991 = 50000, 1.1, 1) as price,
    100 as size, price - 0.01 as bid, price + 0.01 as ask
from range({rows}) as numbers (n)
"""
BARS = """
select
    n as seq, 'S' || n // 2500 as symbol, date '2016-01-01' + (n % 2500)::integer as date, 'USD' as currency,
    round(50 + 10 * sin(n / 50) + hash(n) % 100 / 100, 2) * if(n % 99991 = 50000, 1.5, 1) as close,
    close as open, close * 1.01 as high, close * 0.99 as low
from range({rows}) as numbers (n)
"""
ROWS = 1_000_000
MODELS = {
    "ticks": (
        TICKS,
        ["spike", "erroneous_run", "bounds", "quote_spike", "crossed", "stale", "sequence"],
    ),
    "bars": (BARS, ["ohlc", "currency", "return_spike", "bad_bar", "unit_change", "split_mismatch"]),
}


def write_project(root: Path, rows: int) -> None:
    shutil.copytree(PROJECT / "tests/user_project", root, ignore=shutil.ignore_patterns("models"))
    shutil.copytree(PROJECT / "dbt_package", root / "dbt_packages/tapecheck")
    (root / "models").mkdir()
    models = []
    for name, (sql, rules) in MODELS.items():
        (root / f"models/{name}.sql").write_text(sql.format(rows=rows))
        tests = [{f"tapecheck.{rule}": {"name": rule}} for rule in rules]
        unique = {"unique": {"name": f"unique_{name}", "arguments": {"column_name": "seq"}}}
        models.append({"name": name, "data_tests": [unique, *tests]})
    (root / "models/models.yml").write_text(yaml.safe_dump({"models": models}))


def report(folder: Path) -> None:
    root = folder / "desk"
    write_project(root, ROWS)
    command = [str(Path(sys.executable).with_name("dbt")), "build", "--target-path", "target"]
    subprocess.run(command, cwd=root, capture_output=True)
    results = json.loads((root / "target/run_results.json").read_text())["results"]
    by_name = {result["unique_id"].split(".")[2]: result for result in results}
    for name, (_, rules) in MODELS.items():
        peer = by_name[f"unique_{name}"]["execution_time"]
        for rule in rules:
            seconds, status, failures = (
                by_name[rule][key] for key in ("execution_time", "status", "failures")
            )
            print(f"{rule:14} {seconds:6.1f} s {seconds / peer:6.1f} x unique   {status}, {failures} rows")
