"""Puts the report together."""

from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from tapecheck.home import Home
from tapecheck.report import tables
from tapecheck.report.drift import drift_charts
from tapecheck.report.prices import price_charts
from tapecheck.report.scope import Scope
from tapecheck.store.published import open_published

MAX_TEXT = 1000


def render_report(home: Home, source: str | None = None, since: date | None = None) -> str:
    with open_published(home) as published:
        scope = Scope(published, source, since)
        incidents = tables.incidents(scope)
        sections = {
            "totals": tables.totals(scope),
            "held": tables.held(scope),
            "incidents": incidents,
            "prices": price_charts(scope, [incident["incident_id"] for incident in incidents["rows"]]),
            "grid": tables.grid(scope),
            "datasets": tables.datasets(scope),
            "costs": tables.costs(scope),
            "restatements": tables.restatements(scope),
            "stale": tables.stale_results(scope),
            "drift": drift_charts(scope),
            "not_run": tables.checks_not_run(scope),
        }
    environment = Environment(
        loader=PackageLoader("tapecheck.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["figure"] = lambda number, form=".6g": "" if number is None else format(number, form)
    template = environment.get_template("report.html.jinja")
    return template.render(home=home.root.name, source=source, since=since, plotly=get_plotlyjs(), **sections)


def _shown(value: object) -> object:
    """A null is blank, and a delivered text cannot swell the page."""
    if type(value) is str and len(value) > MAX_TEXT:
        return f"{value[:MAX_TEXT]}…"
    return "" if value is None else value
