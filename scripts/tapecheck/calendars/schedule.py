"""Works out a calendar's sessions. Importing this is slow, so only a cache miss does."""

import exchange_calendars
import pandas as pd
import pyarrow as pa

from tapecheck.calendars.venues import ALWAYS_OPEN, WEEK_OPENS_UTC_HOUR, WEEKDAYS, UnknownVenueError

FIRST_DAY = pd.Timestamp("1970-01-01")
NEW_YORK = "America/New_York"
DAY = pd.Timedelta(days=1)
TIMES = ("open", "close", "regular_open", "regular_close", "break_start", "break_end", "day_start")


def schedule(name: str, last_year: int) -> pa.Table:
    last_day = pd.Timestamp(year=last_year, month=12, day=31)
    if name == ALWAYS_OPEN:
        zone, times = "UTC", _whole_days(pd.date_range(FIRST_DAY, last_day))
    elif name == WEEKDAYS:
        zone, times = "UTC", _currency_weeks(last_day)
    else:
        zone, times = _exchange_days(name, last_day)
    times["day_start"] = _at(times.index, 0, zone)
    columns = {
        "timezone": pa.array([zone] * len(times)),
        "session_date": pa.array(times.index).cast(pa.date32()),
    }
    for column in TIMES:
        values = pa.array(times[column]) if column in times else pa.nulls(len(times))
        columns[f"{column}_ns"] = values.cast(pa.timestamp("ns", "UTC")).cast(pa.int64())
    return pa.table(columns)


def _at(days: pd.DatetimeIndex, hour: int, zone: str) -> pd.DatetimeIndex:
    local = days + pd.Timedelta(hours=hour)
    return local.tz_localize(zone, ambiguous=True, nonexistent="shift_forward").tz_convert("UTC")


def _whole_days(days: pd.DatetimeIndex) -> pd.DataFrame:
    start, end = _at(days, 0, "UTC"), _at(days, 24, "UTC")
    return pd.DataFrame({"open": start, "close": end, "regular_open": start, "regular_close": end}, days)


def _currency_weeks(last_day: pd.Timestamp) -> pd.DataFrame:
    times = _whole_days(pd.bdate_range(FIRST_DAY, last_day))
    mondays, fridays = (times.index[times.index.day_of_week == weekday] for weekday in (0, 4))
    times.loc[mondays, "open"] = _at(mondays - DAY, WEEK_OPENS_UTC_HOUR, "UTC")
    times.loc[mondays, "regular_open"] = _at(mondays - DAY, 17, NEW_YORK)
    for column in ("close", "regular_close"):
        times.loc[fridays, column] = _at(fridays, 17, NEW_YORK)
    return times


def _exchange_days(name: str, last_day: pd.Timestamp) -> tuple[str, pd.DataFrame]:
    if name not in exchange_calendars.get_calendar_names():
        raise UnknownVenueError(name)
    try:
        calendar = exchange_calendars.get_calendar(name, start=FIRST_DAY, end=last_day)
    except ValueError:
        # Lunar and decreed holidays are known only between bounds.
        kind = type(exchange_calendars.get_calendar(name))
        start, end = kind.bound_min() or FIRST_DAY, kind.bound_max() or last_day
        calendar = kind(start=max(start, FIRST_DAY), end=min(end, last_day))
    zone = str(calendar.tz)
    times = calendar.schedule.copy()
    times = pd.concat([times, _usual_weeks(calendar, last_day)]) if calendar.bound_max() else times
    if calendar.name == "CMES":
        # Globex stops for an hour each afternoon, which the library counts as open.
        times["close"] = times["close"].clip(upper=pd.Series(_at(times.index, 16, zone), times.index))
    times["regular_open"], times["regular_close"] = times["open"], times["close"]
    if calendar.name == "XNYS":
        times["open"] = _at(times.index, 4, zone)
        times["close"] = times["regular_close"] + pd.Timedelta(hours=4)
    return zone, times


def _usual_weeks(calendar: exchange_calendars.ExchangeCalendar, last_day: pd.Timestamp) -> pd.DataFrame:
    """Past the last year whose holidays are known, every working day has the usual hours."""
    known, zone = calendar.schedule.tail(100), str(calendar.tz)
    days = pd.date_range(calendar.bound_max() + DAY, last_day)
    days = days[days.day_of_week.isin(known.index.day_of_week)]
    times = pd.DataFrame(index=days)
    for column in known.dropna(axis="columns", how="all"):
        usual = (known[column].dt.tz_convert(zone).dt.tz_localize(None) - known.index).mode()[0]
        times[column] = _at(days + usual, 0, zone)
    return times
