"""Reads and upgrades the databases of format version 1. The rest of a home has not changed since."""

from duckdb import DuckDBPyConnection

# The tables that carry history from build to build. Every build makes the others anew.
_KEPT = {
    "deliveries": "deliveries",
    "flag_log": "flag_log",
    "flag_incidents": "flag_incidents",
    "staleness_ledger": "staleness_ledger",
    "tick_versions": "tick_versions",
    "bar_seams": "bar_seams",
    "conflicting_facts": "conflicting_facts",
    "superseded_facts": "superseded_facts",
    "stored_flags": "stored_flags",
    "stored_drift_metrics": "stored_drift_metrics",
    "closes_snapshot": "closes_snapshot",
    "corporate_actions_snapshot": "corporate_actions_snapshot",
    "daily_bars_snapshot": "daily_bars_snapshot",
    "instruments_snapshot": "instruments_snapshot",
    "partition_ledger": "ledger",
    "stg_slices": "stg_file_symbols",
    "int_delivered_conditions": "delivered_conditions",
    "stored_blind_spots": "stored_unjudged",
    "stored_drift_verdicts": "stored_drift_baselines",
}
_RENAMED_COLUMNS = {"part_id": "file_id", "partition_id": "batch_id"}
_GATED_SYMBOLS = """
    select part_id as file_id, dataset_id, ticks.source, ticks.feed, symbol, session_date, ticks.rows,
        first_ns, last_ns, if(superseded_by is null, state, 'superseded') as state,
        superseded_by is null and state = 'promoted' as has_passed, overlaps_dataset_id is not null as is_spare,
        null::bigint as bar_seconds
    from tapecheck.internal.int_tick_slices as ticks inner join tapecheck.main.datasets using (dataset_id)
    union all by name
    select dataset_id, source, feed, rows, state, state = 'promoted' as has_passed from tapecheck.main.datasets
    where feed = 'records'
"""
_STORED_FACTS = """
    create view memory.stored.{feed} as
    select part_id, dataset_id, source_row, symbol, date from tapecheck.internal.{feed}_snapshot
    inner join tapecheck.internal.stg_parts using (part_id) where dbt_valid_to is null
"""
# What the commands read, in terms of a database that no build has upgraded yet, such as a pin.
_STAND_INS = {
    "stg_files": "select * rename (part_id as file_id) from tapecheck.internal.stg_parts",
    "tick_index": "select * rename (part_id as file_id) from tapecheck.internal.int_tick_slices",
    "input_halts": "from tapecheck.internal.int_halts",
    "input_sessions": "select *, true as has_settlement from tapecheck.internal.calendar_sessions",
    "stored_descriptions": (
        "select source, feed, symbol, venue, asset_class, '' as class_basis, 0.0 as tick_size, false as is_signed, "
        "null::date as session_date, null::date as expires_from, null::date as expires_by "
        "from tapecheck.internal.deliveries where false"
    ),
    "flag_incidents": """
        select *, null::varchar[] as former_ids
        from tapecheck.internal.flag_incidents left join tapecheck.internal.flags_over_limit using (flag_id)
    """,
    "current_flags": "select *, null::bigint as decision_number from tapecheck.internal.current_flags",
    "error_rows": "select * rename (part_id as file_id) from tapecheck.internal.error_rows",
    "stg_file_symbols": "from tapecheck.internal.stg_slices",
    "gated_symbols": _GATED_SYMBOLS,
    # That version has no intraday bars.
    "bar_standings": """
        select file_id, dataset_id, symbol, session_date, bar_seconds, rows as standing_rows,
            null::timestamp_ns as first_at, null::timestamp_ns as last_at, null::bigint[] as left_out_rows
        from internal.gated_symbols limit 0
    """,
    "verdicts": """
        select dataset_id, state, reason, state = 'quarantined' as is_held, true as has_sound_symbols from datasets
    """,
    "int_holds": """
        select dataset_id, null::varchar as symbol, null::date as session_date, is_held from internal.verdicts
    """,
    "unchecked": "select dataset_id, '' as scope, reason, false as is_waiting from datasets limit 0",
    "int_corrections": "from internal.int_holds limit 0",
    # That version holds nothing by symbol, which is all that the commands ask of this.
    "held_symbols": """
        select dataset_id, source, feed, symbol, session_date, '' as reason from internal.gated_symbols limit 0
    """,
}
_NEW_VIEWS = ("tick_sessions", "coverage", "source_scores")


def upgrade_state(connection: DuckDBPyConnection) -> None:
    """Works on a build's private copy, so the home changes only if that build commits."""
    if not _is_version_1(connection):
        return
    relations = connection.execute("""
        select table_name, table_type = 'VIEW', list(column_name)
        from information_schema.tables
        inner join information_schema.columns using (table_catalog, table_schema, table_name)
        where table_catalog = 'tapecheck' and table_schema = 'internal'
        group by all
    """).fetchall()
    connection.execute(f"create table tapecheck.internal.gated_symbols as {_GATED_SYMBOLS}")
    for name, is_view, columns in relations:
        relation = f"tapecheck.internal.{name}"
        if name not in _KEPT:
            connection.execute(f"drop {'view' if is_view else 'table'} {relation}")
            continue
        for old in _RENAMED_COLUMNS.keys() & set(columns):
            connection.execute(f"alter table {relation} rename {old} to {_RENAMED_COLUMNS[old]}")
        if _KEPT[name] != name:
            connection.execute(f"alter table {relation} rename to {_KEPT[name]}")
    connection.execute("""
        alter table tapecheck.internal.deliveries add column reading varchar;
        alter table tapecheck.internal.deliveries add column doubts varchar[];
        alter table tapecheck.internal.deliveries add column is_off_calendar boolean;
        alter table tapecheck.internal.stored_flags add column superseded_file_id bigint;
        alter table tapecheck.internal.deliveries alter slices type struct(
            part_id bigint, symbol varchar, rows bigint, first_ns bigint, last_ns bigint,
            session_date date, bar_seconds bigint
        )[];
        drop view tapecheck.main.partition_edges;
        drop view tapecheck.main.partition_versions;
    """)


def read_as_current(connection: DuckDBPyConnection) -> None:
    """Lets a read-only database of version 1 answer under today's internal names."""
    if not _is_version_1(connection):
        return
    from tapecheck.steps import load_steps

    connection.execute(
        "create schema memory.internal; set search_path = 'tapecheck.main,memory.internal,tapecheck.internal'"
    )
    steps = load_steps()
    connection.execute("create schema memory.stored")
    for feed in ("daily_bars", "closes"):
        connection.execute(_STORED_FACTS.format(feed=feed))
    views = {
        name: steps[name]
        .sql.replace('"tapecheck"."internal".', "internal.")
        .replace('"tapecheck"."main".', "")
        for name in _NEW_VIEWS
    }
    for name, query in (_STAND_INS | views).items():
        connection.execute(f"create view memory.internal.{name} as {query}")


def _is_version_1(connection: DuckDBPyConnection) -> bool:
    query = "from duckdb_tables() where database_name = 'tapecheck' and table_name = 'partition_ledger'"
    return bool(connection.execute(query).fetchall())
