"""Random histories of closes, and a small model of the versions that they must give."""

import random
from dataclasses import dataclass
from datetime import date, datetime, timedelta

KEYS = [(symbol, date(2026, 9, day)) for symbol in ("AAA", "BBB") for day in (1, 2)]
START = datetime(2026, 9, 10)
HOURS = 6


@dataclass(frozen=True)
class Delivery:
    hour: int
    closes: dict
    is_rejected: bool
    build: int

    @property
    def time(self):
        return START + timedelta(hours=self.hour)


def random_history(seed, builds):
    """Few hours and few prices, so that values repeat and return, and deliveries collide."""
    rng = random.Random(seed)
    return [
        Delivery(
            hour=rng.randrange(HOURS),
            closes={
                key: rng.choice([30.0, 30.3, 31.0]) for key in rng.sample(KEYS, rng.randint(1, len(KEYS)))
            },
            is_rejected=rng.random() < 0.1,
            build=rng.randrange(builds),
        )
        for _ in range(rng.randint(2, 6))
    ]


def is_held(delivery, history):
    return any(
        other.hour == delivery.hour and not other.is_rejected and other.closes.get(key, close) != close
        for other in history
        for key, close in delivery.closes.items()
    )


def known_at(history, time):
    """The last word on each key, from a held delivery only where there is no other."""
    arrived = [delivery for delivery in history if delivery.time <= time and not delivery.is_rejected]
    known = {}
    for delivery in sorted(arrived, key=lambda delivery: (not is_held(delivery, history), delivery.hour)):
        known |= delivery.closes
    return known


def versions(history):
    """(symbol, date, close, valid_from, valid_to), found by asking what was known at every hour."""
    found, current = [], {}
    for time in (START + timedelta(hours=hour) for hour in range(HOURS)):
        for key, close in known_at(history, time).items():
            if key in current and current[key][2] != close:
                current.pop(key)[4] = time
            if key not in current:
                current[key] = [*key, close, time, None]
                found.append(current[key])
    return sorted(map(tuple, found))
