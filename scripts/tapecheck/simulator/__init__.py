"""A seeded market day, written as real deliveries, with the truth about what was planted in it."""

from tapecheck.simulator.defects import Defect, Recording
from tapecheck.simulator.deliveries import SimulatedDay, write_day
from tapecheck.simulator.market import MarketDay, simulate_market

__all__ = ["Defect", "MarketDay", "Recording", "SimulatedDay", "simulate_market", "write_day"]
