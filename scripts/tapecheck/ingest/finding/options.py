"""The reading options. A sender may have a field of the same name, so a value that is not ours is left alone."""

import re
from typing import Any

from tapecheck.ingest.formats.fields import column_keys, parse_columns

CHOICES = {
    "time_unit": ("s", "ms", "us", "ns", "dotnet"),
    "stamped": ("start", "end"),
    "quote_side": ("mid", "bid", "ask"),
    "hold": ("delivery", "symbol"),
    "keep": ("rows", "flags"),
}
OPTIONS = ("columns", "sheet", "bar_seconds", *CHOICES)
# A change of these in sources.csv loads the delivery again. `hold` and `keep` change no stored row.
READING = tuple(name for name in OPTIONS if name not in ("hold", "keep"))
MAX_BAR_SECONDS = 86_399


def read_option(name: str, value: object, feed: str | None) -> Any:
    """Raises ValueError."""
    if name == "columns":
        columns = parse_columns(value)
        if feed and (unknown := sorted(columns.keys() - column_keys(feed))):
            raise ValueError(
                f"{unknown[0]!r} is no column of {feed}. Use {', '.join(sorted(column_keys(feed)))}"
            )
        return columns
    if name == "bar_seconds":
        digits = re.fullmatch(r"([0-9]{1,5})(\.0)?", str(value).strip())
        if not digits or not 1 <= int(digits[1]) <= MAX_BAR_SECONDS:
            raise ValueError("write a whole number of seconds, under a day, such as 60")
        return int(digits[1])
    if not isinstance(value, str) or not value.strip():
        raise ValueError("it must be text")
    if name in CHOICES and value.strip().lower() not in CHOICES[name]:
        raise ValueError(f"use one of {', '.join(CHOICES[name])}")
    return value.strip().lower() if name in CHOICES else value


def what_to_keep(declared: dict[str, Any], configured: dict[str, Any]) -> str:
    """`rows` or `flags`: the manifest's word, unless it is the sender's own, else that of sources.csv."""
    try:
        return str(read_option("keep", declared.get("keep"), None))
    except ValueError:
        return str(configured.get("keep", "rows"))


def stated_fields(
    declared: dict[str, Any], configured: dict[str, Any], feed: str
) -> tuple[dict[str, Any], list[str]]:
    """The manifest's fields over those of sources.csv, and a doubt for each option that is the sender's own."""
    options = {name: read_option(name, configured[name], None) for name in READING if name in configured}
    # One row of sources.csv may serve several feeds.
    columns = {name: own for name, own in options.pop("columns", {}).items() if name in column_keys(feed)}
    options |= {"columns": columns} if columns else {}
    doubts = []
    for name in (name for name in OPTIONS if name in declared):
        try:
            options[name] = read_option(name, declared[name], feed)
        except ValueError as error:
            doubts.append(
                f"The manifest's {name} ({declared[name]!r:.80}) was taken for a field of the sender's own, and "
                f"ignored. To use it as --{name.replace('_', '-')}, correct it: {error}."
            )
    others = {name: value for name, value in (configured | declared).items() if name not in OPTIONS}
    return others | options, doubts
