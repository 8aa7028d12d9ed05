"""Offers the members of a JSON column as typed columns."""

import json
from functools import cached_property

from duckdb import DuckDBPyConnection

from tapecheck.sql import literal


class JsonFields:
    def __init__(self, connection: DuckDBPyConnection, relation: str, column: str) -> None:
        self.connection, self.relation, self.column = connection, relation, column
        self._readings: dict[tuple[str, bool], list[str]] = {}

    @cached_property
    def keys(self) -> dict[str, str]:
        """Each key by its lower case, as SQL's names ignore case."""
        query = f"select distinct unnest(json_keys({self.column})) from {self.relation} order by all"
        return {key.lower(): key for (key,) in self.connection.execute(query).fetchall()}

    def readings(self, name: str, prefer_numbers: bool) -> list[str]:
        """The SQL of each type that a field may be read as, the likeliest first.

        An industry code looks like a number, and a column of numbers may hold "n/a". Only the expression
        can say which is meant, so the caller takes the first reading that it runs with.
        """
        if (name, prefer_numbers) not in self._readings:
            self._readings[name, prefer_numbers] = self._find_readings(self.keys[name], prefer_numbers)
        return self._readings[name, prefer_numbers]

    def _find_readings(self, key: str, prefer_numbers: bool) -> list[str]:
        pointer = literal("/" + key.replace("~", "~0").replace("/", "~1"))
        member = f"json_extract({self.column}, {pointer})"
        text = f"json_extract_string({self.column}, {pointer})"
        number, flag = f"try_cast({text} as double)", f"try_cast({text} as boolean)"
        [(types, has_number, is_date, is_time)] = self.connection.execute(rf"""
            select
                list(distinct json_type(member)),
                bool_or(try_cast(text as double) is not null),
                bool_and(regexp_full_match(text, '\d{{4}}-\d\d-\d\d') and try_cast(text as date) is not null),
                bool_and(regexp_matches(text, '^\d{{4}}-\d\d-') and try_cast(text as timestamptz) is not null)
            from (select {member} as member, member ->> '$' as text from {self.relation})
            where text is not null
        """).fetchall()
        kinds = set(types or ())

        if not kinds:
            return ["null"]
        if kinds & {"OBJECT", "ARRAY"}:
            query = f"select json_group_structure({member}) from {self.relation}"
            [(structure,)] = self.connection.execute(query).fetchall()
            signed = structure.replace(':"UBIGINT"', ':"BIGINT"').replace('["UBIGINT"', '["BIGINT"')
            is_mixed = isinstance(json.loads(structure), str)
            return [member] if is_mixed else [f"from_json({member}, {literal(signed)})", member]
        if kinds <= {"BIGINT", "UBIGINT"}:
            return [f"cast({text} as bigint)", f"cast({text} as hugeint)", text]
        if kinds <= {"BIGINT", "UBIGINT", "DOUBLE"}:
            return [f"cast({text} as double)", text]
        if "BOOLEAN" in kinds:
            return [flag, text] if len(kinds) == 1 else [text, flag]
        if is_date or is_time:
            return [f"cast({text} as {'date' if is_date else 'timestamptz'})", text]
        if prefer_numbers and kinds != {"VARCHAR"}:
            return [number, text]
        return [text, number] if has_number else [text]
