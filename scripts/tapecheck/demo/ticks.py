"""A sound day of ticks, and a damaged one after it."""

from datetime import date

from tapecheck.home import Home
from tapecheck.simulator import write_day

SOUND_DATE = date(2026, 9, 21)
DAMAGED_DATE = date(2026, 9, 22)


def write_ticks(home: Home) -> None:
    write_day(home.inbox, seed=1, session_date=SOUND_DATE, damaged=False)
    damaged = write_day(home.inbox, seed=2, session_date=DAMAGED_DATE)
    damaged.write_truth(home.root / "truth" / DAMAGED_DATE.isoformat())
