"""A vendor's table of companies, whose revenue is all but empty on the last day."""

from datetime import date

from tapecheck.home import Home
from tapecheck.simulator.records import Companies, write_records

DAYS = [date(2026, 9, day) for day in (14, 15, 16, 17, 18, 21, 22)]


def write_companies(home: Home) -> None:
    companies = Companies(seed=1, size=300)
    for day in DAYS:
        companies.advance()
        fault = "field emptied" if day == DAYS[-1] else None
        write_records(home.inbox, "company-data", day, companies.delivery(day, fault))
