"""The time, which TAPECHECK_NOW overrides."""

import os
from datetime import UTC, datetime

from tapecheck.errors import ConfigError


def now() -> datetime:
    text = os.environ.get("TAPECHECK_NOW")
    if not text:
        return datetime.now(UTC)
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ConfigError(f"TAPECHECK_NOW is {text!r}. Write it like 2026-09-22T16:30:00-04:00.") from None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
