"""The kinds as their YAML describes them, and the rules as the seeds and config/ set them. It needs no build."""

from dataclasses import dataclass
from typing import Any

import yaml

from tapecheck.config import Config
from tapecheck.config.files import Rule, RuleParameter
from tapecheck.config.rule_checks import read_seed
from tapecheck.home import project_dir

META = ("catches", "lets_pass", "cannot_see", "observed", "action")


@dataclass(frozen=True)
class Kind:
    name: str
    family: str
    feeds: list[str]
    description: str
    catches: str
    lets_pass: str
    cannot_see: str
    observed: str
    action: str


@dataclass(frozen=True)
class Setting:
    name: str
    symbol: str | None
    value: str
    reason: str
    is_own: bool


@dataclass(frozen=True)
class EffectiveRule:
    row: Rule
    feeds: list[str]
    settings: list[Setting]
    is_own: bool


def feeds_by_kind() -> dict[str, list[str]]:
    feeds: dict[str, list[str]] = {}
    for row in read_seed("rule_kinds"):
        feeds.setdefault(row["kind"], []).append(row["feed"])
    return feeds


def read_kind(name: str) -> Kind:
    [path] = (project_dir() / "models" / "data_quality").glob(f"*/dq_{name}.yml")
    [model] = yaml.safe_load(path.read_text(encoding="utf-8"))["models"]
    texts = {"description": model["description"]} | {key: model["config"]["meta"][key] for key in META}
    tidy = {key: " ".join(str(text).split()) for key, text in texts.items()}
    return Kind(name, path.parent.name, feeds_by_kind()[name], **tidy)


def effective_rules(config: Config | None = None) -> list[EffectiveRule]:
    """Merged as the models stg_rules and int_rule_settings merge them. Without a config, the defaults."""
    defaults = {row["rule"]: _filled(row) for row in read_seed("rules")}
    own = {row.rule: row.model_dump(exclude_none=True) for row in (config.rows(Rule) if config else ())}
    parameters = config.rows(RuleParameter) if config else []
    feeds, seeds = feeds_by_kind(), read_seed("rule_parameters")
    rules = []
    for name in sorted(defaults | own):
        cells = {"kind": "formula", "enabled": True} | defaults.get(name, {}) | own.get(name, {})
        parent = {"severity": "warning", "owner": "data"} | defaults.get(str(cells["kind"]), {})
        row = Rule.model_validate({"severity": parent["severity"], "owner": parent["owner"]} | cells)
        settings = _settings(row, seeds, parameters)
        rules.append(
            EffectiveRule(row, [row.feed] if row.feed else feeds[str(row.kind)], settings, name in own)
        )
    return rules


def _filled(row: dict[str, str]) -> dict[str, Any]:
    return {column: cell for column, cell in row.items() if cell}


def _settings(rule: Rule, seeds: list[dict[str, str]], own: list[RuleParameter]) -> list[Setting]:
    inherited = [row for name in (rule.kind, rule.rule) for row in seeds if row["rule"] == name]
    layers = [
        Setting(row["name"], row["symbol"] or None, row["value"], row["reason"], False) for row in inherited
    ]
    layers += [
        Setting(row.name, row.symbol, row.value, row.reason or "", True)
        for row in own
        if row.rule == rule.rule
    ]
    return list({(setting.name, setting.symbol): setting for setting in layers}.values())
