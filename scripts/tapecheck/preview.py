"""What differs between the last build and a preview."""

from dataclasses import dataclass
from typing import Any

import duckdb

from tapecheck.feeds import TIMED_FEEDS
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
# Under `keep: flags` there are no clean rows to compare, so the promoted rows without an error are counted.
_USABLE_ROWS = """
    select entries.source, entries.feed, sum(entries.rows - coalesce(errors.rows, 0))::bigint as rows
    from {side}.internal.gated_symbols as entries
    semi join (from {side}.internal.stg_files where not is_kept) using (file_id)
    left join (
        select file_id, symbol, session_date, count(distinct source_row) as rows
        from {side}.internal.error_rows
        inner join {side}.internal.current_flags using (dataset_id, source_file, source_row)
        group by all
    ) as errors using (file_id, symbol, session_date)
    where entries.state = 'promoted'
    group by all
"""
_LAKE_QUERIES = {
    "Usable rows of the originals": f"""
        select source, feed, coalesce(old.rows, 0) as now, coalesce(new.rows, 0) as would_be
        from ({_USABLE_ROWS.format(side="before")}) as old
        full outer join ({_USABLE_ROWS.format(side="after")}) as new using (source, feed)
        where now != would_be order by all
    """,
    "Left out of this preview": """
        select reason, count(distinct dataset_id) as datasets from after.internal.unchecked
        where scope != 'versions' group by all order by all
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
        has_lake = bool(
            connection.execute("from after.internal.deliveries where lacks_rows limit 1").fetchall()
        )
        row_changes = " union all ".join(_row_changes(table, has_lake) for (table,) in tables)
        sections = []
        for title, query in (_QUERIES | (_LAKE_QUERIES if has_lake else {})).items():
            result = connection.sql(query.format(examples=examples, row_changes=row_changes))
            sections.append(Section(title, result.columns, result.fetchall()))
    return [section for section in sections if section.rows]


def _row_changes(table: str, has_lake: bool) -> str:
    is_guarded = has_lake and table.removeprefix("clean_") in TIMED_FEEDS
    kept = f"internal.kept_{table}" if is_guarded else identifier(table)
    only = "semi join changed_datasets using (dataset_id)" if table in LARGE_TABLES else ""
    before, after = (
        f"select source, dataset_id, source_file, source_row from {side}.{kept} {only}"
        for side in ("before", "after")
    )
    return f"""
        select {literal(table)} as "table", source, true as is_gained from ({after} except all {before})
        union all
        select {literal(table)} as "table", source, false as is_gained from ({before} except all {after})
    """
