"""Counts long work aloud, through the logger `tapecheck.progress`. Each host of a build shows it in its own way."""

import logging
import time
from collections.abc import Callable

LOADING = "Loading deliveries"
SECONDS_BETWEEN = 2

_logger = logging.getLogger(__name__)


class Count:
    def __init__(self, work: str, total: int) -> None:
        self.work, self.total, self.done, self.told_at = work, total, 0, time.monotonic()

    def advance(self, steps: int = 1) -> None:
        self.done = min(self.done + steps, self.total)
        if time.monotonic() - self.told_at >= SECONDS_BETWEEN:
            self.told_at = time.monotonic()
            _logger.info(f"{self.work}: {self.done:,} of {self.total:,}")


class _Teller(logging.Handler):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self.tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self.tell(record.getMessage())


def show_progress(tell: Callable[[str], None]) -> None:
    _logger.setLevel(logging.INFO)
    _logger.handlers, _logger.propagate = [_Teller(tell)], False
