"""Runs error rules' formulas and filters on actions, instruments, halts and busts, before any rule reads those."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from tapecheck.formulas.breaches import find_breaches
from tapecheck.formulas.checks import run_checks

_CHECKS = """
    select
        dataset_id, rule, datasets.feed, coalesce(formula, 'true') as formula, row_filter,
        null::varchar as identifier, paths, hash(formula, row_filter, paths) as check_hash
    from datasets
    inner join kinds on datasets.feed = kinds.feed
    inner join rules on kinds.kind = rules.kind and coalesce(datasets.feed = rules.feed, true)
    inner join (select dataset_id, list(path order by path) as paths from files where feed != 'unreadable' group by all)
        using (dataset_id)
    where (rules.kind = 'formula' or row_filter is not null) and rules.enabled and rules.severity = 'error'
        and datasets.feed in ('corporate_actions', 'instruments', 'halts', 'busts')
"""


def judge_references(
    session: DuckDBPyConnection,
    *,
    rules: DuckDBPyRelation,
    kinds: DuckDBPyRelation,
    datasets: DuckDBPyRelation,
    files: DuckDBPyRelation,
    judged: DuckDBPyRelation | None,
) -> DuckDBPyRelation:
    """The breaches of each check that is not in `judged` yet, or one row with no source_row where it has none.

    A delivery is judged on its own rows, so a formula that needs another delivery's instruments is invalid here.
    """
    named = {"rules": rules, "kinds": kinds, "datasets": datasets, "files": files}
    tables = ", ".join(f"{name} as ({relation.sql_query()})" for name, relation in named.items())
    checks = session.sql(f"with {tables} {_CHECKS}")
    if judged is not None:
        checks = checks.join(judged, "dataset_id, rule, check_hash", how="anti")
    findings = run_checks(
        session,
        find_breaches,
        checks,
        datasets=datasets,
        instruments=session.sql("select '' as symbol, '{}'::json as fields limit 0"),
        ticks=session.sql(
            "select 0::bigint as file_id, '' as symbol, '' as superseded_by, '' as original_id limit 0"
        ),
        is_narrowed=False,
    )
    breaches = findings.filter("finding in ('breach', 'rule_invalid', 'ruleset_invalid')").set_alias(
        "breaches"
    )
    return (
        checks.select("dataset_id, rule, check_hash")
        .join(breaches, "dataset_id, rule", how="left")
        .select("dataset_id, rule, check_hash, source_file, source_row, symbol, session_date, finding")
    )
