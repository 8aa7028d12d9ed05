"""The commands of docs/lakes.md and the Python functions, on a real S3 server."""

import re
import shlex
from pathlib import Path

import pytest

import command_line
import s3_kit
import tapecheck
from harness import TestHome
from ingest.lake_kit import DAYS, trades

pytestmark = pytest.mark.s3

PAGE = Path(__file__).parents[2] / "docs" / "lakes.md"
ROWS, BAD_ROW = 2_000, 700


def key(day, symbol="BRK%2FB"):
    return f"trades/date={day}/symbol={symbol}/part-0.parquet"


def add_session(bucket, day, *, has_bad_print=False):
    sound = trades(day, ROWS)
    prices = sound["price"].to_pylist()
    prices[BAD_ROW] = 499.75 if has_bad_print else prices[BAD_ROW]
    bucket.put(key(day), sound.set_column(1, "price", [prices]))
    bucket.put(key(day, "IBM"), sound)


def test_a_scan_in_python_finds_the_bad_print_and_never_passes_off_unread_rows_as_none(bucket):
    add_session(bucket, DAYS[0], has_bad_print=True)
    result = tapecheck.scan(f"{bucket.url}/trades/date=2024-*")
    assert result.ok

    bucket.proxy.fail("^GET .*IBM", 403)
    with pytest.raises(tapecheck.TapecheckError, match=r"IBM.* access was denied"):
        len(result.clean)
    bucket.proxy.faults.clear()
    [flagged] = result.flagged.itertuples()
    assert (flagged.symbol, flagged.source_row, flagged.rule) == ("BRK/B", BAD_ROW + 1, "spike")
    assert (flagged.source_file, len(result.clean)) == (f"{bucket.url}/{key(DAYS[0])}", 2 * ROWS - 1)


def test_the_page_s_commands_survive_a_refusal_and_leave_no_credential_anywhere(
    bucket, tmp_path, monkeypatch
):
    home, printed = TestHome(tmp_path / "home"), []
    monkeypatch.setenv("TAPECHECK_HOME", str(home.root))

    def run(line):
        words = shlex.split(line.replace("s3://ticks", bucket.url))
        result = command_line.tapecheck(*words)
        printed.append(result.out + result.err)
        return result.code

    scan, check, deliver, build, status = re.findall(r"(?m)^tapecheck (.*)", PAGE.read_text(encoding="utf-8"))
    bucket.put("trades/_SUCCESS", "")
    add_session(bucket, DAYS[0], has_bad_print=True)
    add_session(bucket, DAYS[1])
    assert run(scan) == 0 and "spike" in printed[-1], printed

    bucket.proxy.fail(f"^GET .*{key(DAYS[1])}", 403)
    assert run(check) == 1 and "1 incomplete, 1 promoted" in printed[-1], printed
    assert run(status) == 1 and "access was denied" in printed[-1], printed
    report = home.root / "report.html"
    assert run(f"report --out {shlex.quote(str(report))}") == 0, printed
    assert "access was denied" in report.read_text(encoding="utf-8")
    written = {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()}
    assert any(path.name == "dbt.log" for path in written)
    written["printed"] = "".join(printed).encode()
    written["datasets"] = str(home.rows("from datasets")).encode()
    secrets = (s3_kit.KEY.encode(), s3_kit.SECRET.encode())
    assert [name for name, content in written.items() if any(each in content for each in secrets)] == []

    bucket.proxy.faults.clear()
    bucket.proxy.requests.clear()
    add_session(bucket, DAYS[2])
    assert [run(deliver), run(build), run(status)] == [0, 0, 0], printed
    assert home.column("select state from datasets") == ["promoted"] * 3
    assert bucket.proxy.count(f"^GET .*{DAYS[0]}") == 0
    [flag_id] = home.column("select flag_id from triage where kind = 'spike'")
    assert run(f"explain {flag_id}") == 0 and "499.75" in printed[-1], printed
