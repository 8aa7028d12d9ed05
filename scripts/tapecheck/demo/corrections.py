"""An official close that its vendor delivers at 16:30 and corrects at 07:10 the next morning."""

from datetime import datetime, time, timedelta

import pandas as pd

from tapecheck.demo.ticks import SOUND_DATE
from tapecheck.home import Home
from tapecheck.simulator.deliveries import write_delivery
from tapecheck.simulator.market import NEW_YORK

SOURCE = "closing-prices"
FIRST_CLOSES = {"SIM1": 101.30, "SIM2": 48.75}
CORRECTED_CLOSES = FIRST_CLOSES | {"SIM1": 100.13}


def write_corrected_close(home: Home) -> None:
    evening = datetime.combine(SOUND_DATE, time(16, 30), NEW_YORK)
    morning = datetime.combine(SOUND_DATE + timedelta(days=1), time(7, 10), NEW_YORK)
    for name, closes, delivered_at in (
        ("", FIRST_CLOSES, evening),
        ("-corrected", CORRECTED_CLOSES, morning),
    ):
        rows = pd.DataFrame({"symbol": list(closes), "date": SOUND_DATE, "close": list(closes.values())})
        folder = home.inbox / SOURCE / f"{SOUND_DATE}{name}"
        write_delivery(folder, rows, source=SOURCE, feed="closes", delivered_at=delivered_at.isoformat())
