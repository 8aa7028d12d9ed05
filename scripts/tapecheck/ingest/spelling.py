"""Settles, once for a whole file, how it spells dates and numbers. An ambiguous file is refused."""

import re

from duckdb import DuckDBPyConnection

from tapecheck.ingest.raw import RawTable
from tapecheck.ingest.rejection import Rejection
from tapecheck.sql import literal

_YEAR_LAST = r"^\s*(\d\d?)([-/.])(\d\d?)[-/.](?:\d{4}|\d\d)\b"
_SURELY_POINT = re.compile(r"\.(\d\d?|\d{4,})(?![\d.,])|(^|[^\d.,])(0?|\d{4,})\.\d|,\d{3}[.,]\d+(?![\d,])")
_SURELY_COMMA = re.compile(r",(\d\d?|\d{4,})(?![\d.,])|(^|[^\d.,])(0|\d{4,}),\d|\.\d{3}[.,]\d+(?![\d.])")


def is_day_first(
    connection: DuckDBPyConnection, table: RawTable, positions: list[int], stated: str | None
) -> bool | None:
    """None where no date puts its year last. The manifest decides, else the dates, else the format."""
    if stated:
        return stated == "day_first"
    usual = table.layout.date_order and table.layout.date_order == "day_first"
    # A sparse column, such as a delisting date, may show nothing in the sample.
    suspects = [
        position
        for position in positions
        if table.types[position] == "VARCHAR"
        and (
            any(re.match(_YEAR_LAST, value) for value in table.shape.values(position))
            or not any(table.shape.values(position))
        )
    ]
    if not suspects:
        return usual
    cells = ", ".join(f"c{position}" for position in suspects)
    [(day_first, month_first, example, is_dotted)] = connection.execute(f"""
        select
            count(*) filter (part.a::int > 12), count(*) filter (part.b::int > 12),
            min(cell) filter (part.a::int != part.b::int), bool_and(part.mark = '.')
        from (
            select cell, regexp_extract(cell, {literal(_YEAR_LAST)}, ['a', 'mark', 'b']) as part
            from (select distinct unnest([{cells}]) as cell from {table.relation})
            where regexp_matches(cell, {literal(_YEAR_LAST)})
        )
    """).fetchall()
    if bool(day_first) != bool(month_first):
        return bool(day_first)
    if is_dotted and not month_first:
        return True  # Nobody writes the month first with dots.
    if usual is not None or example is None:
        return bool(usual)
    problem = (
        "mixes day-first and month-first dates"
        if day_first
        else f"has dates such as {example!r}, which could be day first or month first"
    )
    raise Rejection(
        f'it {problem}. Write them as 2026-09-22, or set the manifest\'s "date_order" to "day_first" or "month_first".'
    )


def has_decimal_comma(table: RawTable, positions: list[int], stated: str | None) -> bool:
    if stated:
        return stated == ","
    texts = [position for position in positions if table.types[position] == "VARCHAR"]
    values = [value for position in texts for value in table.shape.values(position)]
    with_comma = [value for value in values if "," in value]
    if not with_comma:
        return False
    points = sum(bool(_SURELY_POINT.search(value)) for value in values)
    commas = sum(bool(_SURELY_COMMA.search(value)) for value in with_comma)
    if points or commas:
        return commas > points
    if table.layout.decimal_mark or table.separator == ",":
        return table.layout.decimal_mark == ","
    raise Rejection(
        f"it has numbers such as {with_comma[0]!r}, whose comma could mark decimals or thousands. "
        'Set the manifest\'s "decimal_mark" to "," or ".".'
    )


def price_scale(table: RawTable, positions: list[int]) -> float:
    """Some vendors send either scaled whole numbers or plain prices under the same header."""
    layout = table.layout
    if not layout.price_scale_is_optional:
        return layout.price_scale
    values = [value.lstrip("-") for position in positions for value in table.shape.values(position)]
    is_scaled = any(
        value.isdecimal() and len(value) < 30 and int(value) >= layout.price_scale / 1000 for value in values
    )
    has_fractions = any(re.search(r"[.,]\d*[1-9]", value) for value in values)
    return layout.price_scale if is_scaled and not has_fractions else 1
