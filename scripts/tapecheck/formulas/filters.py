"""Applies a ruleset to a built-in kind. The rule still reads every row, as a spike needs its neighbours."""

from tapecheck.formulas.checks import Check, apply_filter
from tapecheck.formulas.rows import DELIVERY_COLUMNS, Rows
from tapecheck.sql import literal


def find_flags_outside(check: Check, rows: Rows) -> None:
    """Records which of the sandbox's `flags` fall outside the filter."""
    picked = apply_filter(check, rows)
    flags = f"""(
        from flags
        where rule = {literal(check.rule)} and dataset_id in ({", ".join(map(literal, rows.dataset_ids))})
    ) as flags"""
    flagged_rows = f"""
        from ({rows.sql})
        semi join {flags} on
            "#dataset_id" = flags.dataset_id and "#source_file" = flags.source_file
            and "#source_row" = flags.source_row
    """
    # A flag on a stretch of time has a symbol and a date, and no value in the other columns.
    stretches = f"""
        (from ({rows.sql}) limit 0)
        union all by name
        select distinct
            flags.dataset_id as "#dataset_id", flags.symbol as "#symbol",
            flags.session_date as "#session_date", flags.session_date as "#date",
            {", ".join(f'deliveries.{name} as "#{name}"' for name in DELIVERY_COLUMNS)}
        from {flags} inner join deliveries using (dataset_id)
        where flags.source_row is null
    """
    finding = f"""'outside' as finding, {literal(check.rule)} as rule, "#dataset_id" as dataset_id"""
    rows.sandbox.record(f"""
        select {finding}, "#source_file" as source_file, "#source_row" as source_row
        from ({picked.mark(flagged_rows)}) where "#is_picked" is not true
        union all by name
        select {finding}, "#symbol" as symbol, "#session_date" as session_date
        from ({picked.binding.add_columns(stretches, is_picked=f"try({picked.condition})")})
        where "#is_picked" is false
        union all by name
        {picked.left_out}
    """)
