"""Takes each rule through its due deliveries, so that a failure stays with one rule and one delivery."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, fields

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tapecheck.config.narrowing import Narrowing
from tapecheck.feeds import TIMED_FEEDS
from tapecheck.formulas.expression import InvalidExpression, parse
from tapecheck.formulas.rows import Binding, Rows, json_column, stored_name
from tapecheck.formulas.sandbox import Sandbox, no_findings, open_sandbox
from tapecheck.sql import literal
from tapecheck.store.build import current_build


@dataclass(frozen=True)
class Check:
    rule: str
    feed: str
    formula: str | None
    row_filter: str | None
    identifier: str | None


class InvalidFilter(InvalidExpression):
    """The fault is the ruleset's, not the rule's."""


Evaluate = Callable[[Check, Rows], None]


def run_checks(
    session: DuckDBPyConnection,
    evaluate: Evaluate,
    checks: DuckDBPyRelation,
    *,
    datasets: DuckDBPyRelation,
    ticks: DuckDBPyRelation,
    is_narrowed: bool = True,
    **tables: DuckDBPyRelation,
) -> DuckDBPyRelation:
    """`checks` has rows of the model `checks`. Returns what `evaluate` recorded, and the invalid rules."""
    paths: dict[Check, dict[str, list[str]]] = defaultdict(dict)
    columns = (field.name for field in fields(Check))
    for dataset_id, files, *values in sorted(
        checks.select("dataset_id", "paths", *columns).fetchall(), key=str
    ):
        paths[Check(*values)][dataset_id] = files
    if not paths:
        return no_findings(session)

    tables["deliveries"] = datasets.join(checks, "dataset_id", how="semi").select(
        "dataset_id, source, feed, venue, symbol, table_name,"
        " make_timestamp_ns(delivered_ns)::timestamp as delivered_at"
    )
    tables["superseded"] = ticks.filter("superseded_by is not null and original_id is null").select(
        "file_id, symbol"
    )
    build = current_build()
    with open_sandbox(
        session, build.home, build.narrowing if is_narrowed else Narrowing(), tables
    ) as sandbox:
        batches = _Batches(sandbox, evaluate)
        for check, paths_by_dataset in paths.items():
            batches.run(check, paths_by_dataset)
        return sandbox.export_findings(session)


class _Batches:
    def __init__(self, sandbox: Sandbox, evaluate: Evaluate) -> None:
        self.sandbox, self.evaluate = sandbox, evaluate
        # Rules on one delivery share what was learnt of its fields.
        self.rows: dict[tuple[str, ...], Rows] = {}

    def run(self, check: Check, paths: dict[str, list[str]]) -> None:
        try:
            reads_fields = _reads_fields(check, self.sandbox.narrowing)
        except InvalidExpression as error:
            self._record_invalid(check, list(paths), error)
            return
        # A field's type is its own delivery's, whichever others are in this build.
        if reads_fields or len(paths) == 1 or self._try(check, paths):
            for dataset_id, files in paths.items():
                if error_ := self._try(check, {dataset_id: files}):
                    self._record_invalid(check, [dataset_id], error_)

    def _try(self, check: Check, paths: dict[str, list[str]]) -> InvalidExpression | None:
        key = tuple(paths)
        if key not in self.rows:
            files = [file for each in paths.values() for file in each]
            self.rows[key] = Rows(self.sandbox, check.feed, list(paths), files)
        try:
            self.evaluate(check, self.rows[key])
        except InvalidExpression as error:
            return error
        return None

    def _record_invalid(self, check: Check, dataset_ids: list[str], error: InvalidExpression) -> None:
        outcome = "ruleset_invalid" if isinstance(error, InvalidFilter) else "rule_invalid"
        self.sandbox.connection.execute(
            "insert into findings (finding, rule, dataset_id, detail) select ?, ?, unnest(?), ?",
            [outcome, check.rule, dataset_ids, str(error)],
        )


def _reads_fields(check: Check, narrowing: Narrowing) -> bool:
    """Whether it names a column that only some deliveries of its feed have. Raises on bad syntax."""
    try:
        names = parse(check.row_filter or "true").names
    except InvalidExpression as error:
        raise InvalidFilter(*error.args) from None
    names += parse(check.formula or "true").names
    return json_column(check.feed) is not None and (
        check.feed == "records"
        or check.identifier is not None
        or narrowing.picks_rows
        or not all(stored_name(check.feed, name) for name in names)
    )


@dataclass(frozen=True)
class Picked:
    """A ruleset's filter, found to run on every row."""

    binding: Binding
    condition: str
    # For each symbol-session, how many rows it leaves out, as findings.
    left_out: str
    is_empty: bool

    def mark(self, rows: str) -> str:
        return self.binding.add_columns(rows, is_picked=self.condition)


def apply_filter(check: Check, rows: Rows) -> Picked:
    expression = parse(check.row_filter or "true")
    session_date = '"#session_date"' if check.feed in TIMED_FEEDS else "null::date"
    connection = rows.sandbox.connection

    def count(binding: Binding) -> Picked:
        condition = rows.condition(binding, expression)
        connection.execute(f"""
            create or replace table counts as
            select
                "#dataset_id" as dataset_id, "#symbol" as symbol, {session_date} as session_date,
                count(*) filter ("#is_picked") as picked, count(*) - picked as rows
            from ({binding.add_columns(rows.sql, is_picked=condition)})
            group by all
        """)
        [(is_empty,)] = connection.execute("select count(*) = 0 from counts where picked > 0").fetchall()
        left_out = f"""
            select
                'unjudged' as finding, {literal(check.rule)} as rule, * exclude (picked),
                'Outside the ruleset''s filter' as detail
            from counts where rows > 0
        """
        return Picked(binding, condition, left_out, is_empty)

    try:
        return rows.attempt(expression, count)
    except InvalidExpression as error:
        raise InvalidFilter(*error.args) from None
