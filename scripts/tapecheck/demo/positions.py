"""A small book that is held from the session before the corrected close, so that the correction moves its P&L."""

from datetime import date, datetime, time

import pandas as pd

from tapecheck.demo.corrections import SOURCE
from tapecheck.home import Home
from tapecheck.simulator.deliveries import write_delivery
from tapecheck.simulator.market import NEW_YORK

TAKEN_ON = date(2026, 9, 18)


def write_positions(home: Home) -> None:
    book = pd.DataFrame(
        {"symbol": ["SIM1", "SIM2"], "date": TAKEN_ON, "close": [100.50, 49.00], "quantity": [1000, -500]}
    )
    delivered_at = datetime.combine(TAKEN_ON, time(16, 30), NEW_YORK).isoformat()
    folder = home.inbox / SOURCE / str(TAKEN_ON)
    write_delivery(
        folder, book.drop(columns="quantity"), source=SOURCE, feed="closes", delivered_at=delivered_at
    )
    home.config.mkdir(exist_ok=True)
    book.drop(columns="close").to_csv(home.config / "positions.csv", index=False)
