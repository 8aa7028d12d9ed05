"""Settles, once for a whole file, how it spells dates and numbers. An ambiguous file is refused."""

import math
import re
from itertools import chain

from duckdb import DuckDBPyConnection

from tapecheck.ingest.reading.raw import RawTable
from tapecheck.ingest.rejection import Rejection
from tapecheck.sql import literal

_YEAR_LAST = re.compile(r"^\s*(\d\d?)([-/.])(\d\d?)[-/.](?:\d{4}|\d\d)\b")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_SURELY_POINT = re.compile(r"\.(\d\d?|\d{4,})(?![\d.,])|(^|[^\d.,])(0?|\d{4,})\.\d|,\d{3}[.,]\d+(?![\d,])")
_SURELY_COMMA = re.compile(r",(\d\d?|\d{4,})(?![\d.,])|(^|[^\d.,])(0|\d{4,}),\d|\.\d{3}[.,]\d+(?![\d.])")


def day_first_columns(
    connection: DuckDBPyConnection, table: RawTable, positions: list[int], stated: str | None
) -> dict[int, bool]:
    """Whether each column puts the day first.

    The manifest decides; else the column's own dates, else the file's other dates, else the format.
    """
    if stated:
        return dict.fromkeys(positions, stated == "day_first")
    usual = {table.layout.date_order == "day_first"} if table.layout.date_order else set()
    evidence = {position: _orders_shown(connection, table, position) for position in positions}
    in_file = {order for orders, _ in evidence.values() for order in orders}
    settled = {}
    for position, (orders, example) in evidence.items():
        choices = (orders, usual) if orders else (in_file, usual)
        if choice := next((each for each in choices if len(each) == 1), None):
            settled[position] = min(choice)
            if example:
                table.remarks.note(
                    f"{'day' if min(choice) else 'month'} first{'' if in_file else ' (assumed)'}"
                )
        elif example is None:
            if any(map(_YEAR_LAST.match, table.shape.values(position))):
                settled[position] = False  # Every date reads the same both ways.
        else:
            problem = (
                "mixes day-first and month-first dates"
                if orders
                else f"has dates such as {example!r}, which could be day first or month first"
            )
            raise Rejection(
                f"it {problem}. Write them as 2026-09-22, "
                'or set the manifest\'s "date_order" to "day_first" or "month_first".'
            )
    return settled


def _orders_shown(
    connection: DuckDBPyConnection, table: RawTable, position: int
) -> tuple[set[bool], str | None]:
    """The orders that a column's dates prove, True being day first, and a date for which it matters."""
    values = table.shape.values(position)
    # A sparse column, such as a delisting date, may show nothing in the sample.
    if table.types[position] != "VARCHAR" or (any(values) and not any(map(_YEAR_LAST.match, values))):
        return set(), None
    [(is_day_first, is_month_first, is_dotted, example)] = connection.execute(f"""
        select
            bool_or(part.a::int > 12), bool_or(part.b::int > 12), bool_and(part.mark = '.'),
            min(cell) filter (part.a::int != part.b::int)
        from (
            select cell, regexp_extract(cell, {literal(_YEAR_LAST.pattern)}, ['a', 'mark', 'b']) as part
            from (select distinct c{position}[:12] as cell from {table.relation})
            where regexp_matches(cell, {literal(_YEAR_LAST.pattern)})
        )
    """).fetchall()
    # Nobody writes the month first with dots.
    shown = {True: is_day_first or (is_dotted and not is_month_first), False: is_month_first}
    return {order for order, is_shown in shown.items() if is_shown}, example


def has_decimal_comma(table: RawTable, positions: list[int], stated: str | None) -> bool:
    if stated:
        return stated == ","
    texts = [position for position in positions if table.types[position] == "VARCHAR"]
    values = [value for position in texts for value in table.shape.values(position)]
    with_comma = [value for value in values if "," in value]
    if not with_comma and table.separator == "," and table.layout.decimal_mark != ",":
        return False
    points = sum(bool(_SURELY_POINT.search(value)) for value in values)
    commas = sum(bool(_SURELY_COMMA.search(value)) for value in values)
    if points or commas:
        return commas > points
    if table.layout.decimal_mark or table.separator == ",":
        return table.layout.decimal_mark == ","
    if with_comma:
        raise Rejection(
            f"it has numbers such as {with_comma[0]!r}, whose comma could mark decimals or thousands. "
            'Set the manifest\'s "decimal_mark" to "," or ".".'
        )
    # Where the comma marks decimals, cells are divided by semicolons, and dates often by dots.
    is_continental = table.separator == ";" or any(map(_DOTTED_DATE.match, chain(*table.shape.sample[:5])))
    if is_continental and (example := next((value for value in values if "." in value), None)):
        table.remarks.doubt(
            f"Numbers such as {example!r:.30} were read with a decimal point, but the point could mark thousands. "
            'Pass --decimal-mark "," if it does, or --decimal-mark "." if not.'
        )
    return False


def price_scale(table: RawTable, positions: list[int]) -> float:
    """Some vendors send either scaled whole numbers or plain prices under the same header."""
    layout = table.layout
    if not layout.price_scale_is_optional:
        return layout.price_scale
    values = [
        re.sub(r"[.,]0*$", "", value) for position in positions for value in table.shape.values(position)
    ]
    digits = [re.sub(r"\D", "", value) for value in values]
    has_fractions = any(re.search(r"[.,](\d\d?|\d{4,})$", value) for value in values)
    # A scaled price under a thousandth is no likelier than a plain one with so many digits.
    is_long = any(len(each) >= math.log10(layout.price_scale) - 2 for each in digits)
    return layout.price_scale if is_long and not has_fractions else 1


def is_comma_decimal(table: RawTable, position: int) -> bool:
    """For a column that may not hold numbers at all, so that doubt is no reason to refuse the file."""
    return any(_SURELY_COMMA.search(value) for value in table.shape.values(position))
