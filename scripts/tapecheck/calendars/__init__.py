"""Trading sessions of each venue."""

from tapecheck.calendars.cache import Venue, find_venue, schedule_sql, sessions
from tapecheck.calendars.venues import UnknownVenueError

__all__ = ["UnknownVenueError", "Venue", "find_venue", "schedule_sql", "sessions"]
