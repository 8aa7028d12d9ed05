"""The report of the demo, with a hostile symbol added, as headless Chromium shows it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from harness import TestHome, at, quotes, trades
from tapecheck.demo import write_demo
from tapecheck.home import Home

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
SYMBOL = "</script><img src=x onerror=\"document.title='run'\">'"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("report"))
    write_demo(Home(home.root))
    home.deliver("markup", "trades", trades([10] * 150 + [100] + [10] * 149, SYMBOL))
    home.deliver("markup", "quotes", quotes([*range(100), *range(250, 300)], SYMBOL, bid=9.99, ask=10.01))
    home.configure("halts", [{"symbol": SYMBOL, "halted_at": at(100), "resumed_at": at(120)}])
    return home.build()


def write_report(home, *arguments):
    path = home.root / "report.html"
    result = home.tapecheck("report", "--out", path, *arguments)
    assert result.returncode == 0, result.stderr
    return path


@pytest.fixture(scope="module")
def page(home):
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page(offline=True)
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(error))
        page.on(
            "request", lambda request: request.url.startswith("file:") or page.problems.append(request.url)
        )
        page.goto(write_report(home).as_uri())
        yield page


def open_chart(page, rule):
    incident = (
        page.locator(".incident", has_text="markup").filter(has=page.get_by_text(rule, exact=True)).first
    )
    incident.evaluate("element => { element.open = true; element.scrollIntoView() }")
    incident.locator(".main-svg").first.wait_for()
    return incident.locator(".chart")


def test_it_opens_with_the_held_datasets_and_their_reasons(home, page):
    first_section = page.locator("section").first.inner_text()
    held = home.rows("select manifest, reason from datasets where state = 'quarantined'")
    assert held and all(manifest in first_section and reason in first_section for manifest, reason in held)


def test_a_spikes_chart_marks_the_print_among_its_neighbours(page):
    prices = open_chart(page, "spike").evaluate("chart => chart.data.map(trace => [...new Set(trace.y)])")
    assert prices == [[10], [10], [100]]


def test_a_silences_chart_shades_the_silence_and_the_halt(page):
    shapes = open_chart(page, "stale").evaluate(
        "chart => chart.layout.shapes.map(shape => [shape.name, shape.x0])"
    )
    assert shapes == [["halt", "2026-09-22T14:01:40.000"], ["flagged stretch", "2026-09-22T14:01:39.000"]]


def test_vwap_is_shown_with_and_without_the_rows_in_error(page):
    cells = page.locator("#costs tr", has_text="markup").locator("td").all_inner_texts()
    assert cells[3:6] == ["1", "10.3", "10"]


def test_the_demo_fills_the_sections_on_days_corrections_drift_and_checks(page):
    for selector in (
        "#days td.held",
        "#days td.sound",
        "#corrections tbody tr",
        "#drift .chart",
        "#not-run tbody tr",
    ):
        assert page.locator(selector).count() > 0, selector


def test_markup_in_a_symbol_stays_text_and_nothing_is_fetched(page):
    assert SYMBOL in page.locator("#incidents").inner_text()
    assert (page.locator("img").count(), page.problems) == (0, []) and page.title().startswith("Tapecheck")


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 380, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 380", timeout=10_000)


def test_it_can_be_narrowed_to_a_source_or_to_recent_days(home):
    assert (
        "SIM1"
        not in write_report(home, "--source", "markup").read_text(encoding="utf-8").split("<script>")[0]
    )
    assert "with 0 datasets" in write_report(home, "--since", "2031-01-01").read_text(encoding="utf-8")
