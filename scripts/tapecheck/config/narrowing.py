"""The dbt vars that narrow a build to some sources, rules or rows."""

from collections.abc import Mapping
from datetime import UTC, datetime

from pydantic import BaseModel

from tapecheck.config.files import Ruleset
from tapecheck.config.reader import Config
from tapecheck.errors import ConfigError
from tapecheck.sql import identifier, literal

VARIABLES = ("source", "check", "selector", "modified_since", "modified_column", "identifier")


class Narrowing(BaseModel):
    is_narrowed: bool = False
    source: str | None = None
    delivered_since: str | None = None
    rulesets: list[str] | None = None
    picks_rows: bool = False
    row_condition: str = "true"
    identifier: str | None = None


def read_narrowing(variables: Mapping[str, object], config: Config) -> Narrowing:
    given = {name: str(variables[name]) for name in VARIABLES if variables.get(name) is not None}
    since = _as_time(given["modified_since"]) if "modified_since" in given else None
    conditions = [_selector_condition(given["selector"])] if "selector" in given else []
    if column := given.get("modified_column"):
        if since is None:
            raise ConfigError("modified_column needs a time to compare with. Give modified_since too.")
        conditions.append(f"cast({identifier(column)} as timestamptz) >= timestamptz {literal(since)}")
    return Narrowing(
        is_narrowed=bool(given),
        source=given.get("source"),
        delivered_since=None if column else since,
        rulesets=_rulesets_of(given["check"], config) if "check" in given else None,
        picks_rows=bool(conditions),
        row_condition=" and ".join(conditions) or "true",
        identifier=given.get("identifier"),
    )


def _as_time(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ConfigError(
            f"modified_since is {text!r}. Write a date or a time, as in 2026-09-22T16:00:00-04:00."
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()


def _selector_condition(selector: str) -> str:
    column, equals, value = (part.strip() for part in selector.partition("="))
    if not (column and equals):
        raise ConfigError(f"The selector is {selector!r}. Write a column and a value, as in currency=USD.")
    return f"{identifier(column)} = {literal(value)}"


def _rulesets_of(check: str, config: Config) -> list[str]:
    names = {row.ruleset: "/".join(filter(None, (row.scope, row.code))) for row in config.rows(Ruleset)}
    if found := [ruleset for ruleset, name in names.items() if check and name == check]:
        return found
    known = ", ".join(sorted(set(filter(None, names.values())))) or "none"
    raise ConfigError(f"There is no check {check!r}. The scope/code names in config/rulesets.csv: {known}.")
