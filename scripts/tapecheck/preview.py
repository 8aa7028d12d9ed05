"""What differs between the last build and a preview."""

from dataclasses import dataclass
from typing import Any

import duckdb

from tapecheck.sql import identifier, literal
from tapecheck.store.preview import Preview

# A row of these depends on its own dataset alone, so only the datasets that changed are read.
LARGE_TABLES = ("clean_trades", "clean_quotes", "clean_records")

_FLAG_CHANGES = """
    create temp table flag_changes as
    select
        case when old.rule is null then 'raised' when new.rule is null then 'cleared' else 'regraded' end as change,
        if(new.rule is null, old, new) as flag
    from before.internal.current_flags as old
    full outer join after.internal.current_flags as new on old.flag_id = new.flag_id
    where old.severity is distinct from new.severity
"""
_CHANGED_DATASETS = """
    select dataset_id from (
        select dataset_id, state from after.datasets except select dataset_id, state from before.datasets
    )
    union select flag.dataset_id from flag_changes
    union select dataset_id from (from after.internal.error_rows except from before.internal.error_rows)
    union select dataset_id from (from before.internal.error_rows except from after.internal.error_rows)
"""
_QUERIES = {
    "Flags": """
        select
            flag.rule as rule,
            count(*) filter (change = 'raised') as raised,
            count(*) filter (change = 'cleared') as cleared,
            count(*) filter (change = 'regraded') as regraded
        from flag_changes group by all order by rule
    """,
    "Examples": """
        select change, flag.rule, flag.severity, flag.source, flag.symbol, flag.session_date, flag.detail
        from flag_changes
        qualify row_number() over (partition by flag.rule, change order by flag.flag_id) <= {examples}
        order by flag.rule, change, flag.session_date
    """,
    "Rules that would be invalid": """
        select rule, outcome, count(*) as datasets, min(message) as message
        from after.check_results where outcome in ('rule_invalid', 'ruleset_invalid')
        group by all order by rule
    """,
    "Gate": """
        select new.manifest, old.state as now, new.state as would_be, new.reason
        from before.datasets as old inner join after.datasets as new using (dataset_id)
        where old.state != new.state order by new.manifest
    """,
    "Clean rows": """
        select "table", source, count(*) filter (is_gained) as gained, count(*) filter (not is_gained) as lost
        from ({row_changes}) group by all order by all
    """,
}


@dataclass(frozen=True)
class Section:
    title: str
    columns: list[str]
    rows: list[tuple[Any, ...]]


def compare(preview: Preview, examples: int) -> list[Section]:
    """The sections that have something to show."""
    with duckdb.connect(config={"temp_directory": str(preview.output / "spill")}) as connection:
        connection.execute(f"""
            attach {literal(preview.before)} as before (read_only);
            attach {literal(preview.after)} as after (read_only);
            {_FLAG_CHANGES};
            create temp table changed_datasets as {_CHANGED_DATASETS};
        """)
        tables = connection.execute("""
            select distinct table_name from information_schema.tables
            where table_catalog = 'before' and table_schema = 'main' and starts_with(table_name, 'clean_')
        """).fetchall()
        row_changes = " union all ".join(_row_changes(table) for (table,) in tables)
        sections = []
        for title, query in _QUERIES.items():
            result = connection.sql(query.format(examples=examples, row_changes=row_changes))
            sections.append(Section(title, result.columns, result.fetchall()))
    return [section for section in sections if section.rows]


def _row_changes(table: str) -> str:
    only = "semi join changed_datasets using (dataset_id)" if table in LARGE_TABLES else ""
    before, after = (
        f"select source, dataset_id, source_file, source_row from {side}.{identifier(table)} {only}"
        for side in ("before", "after")
    )
    return f"""
        select {literal(table)} as "table", source, true as is_gained from ({after} except all {before})
        union all
        select {literal(table)} as "table", source, false as is_gained from ({before} except all {after})
    """
