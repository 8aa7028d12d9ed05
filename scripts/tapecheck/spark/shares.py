"""Shares the due ticks out. A batch, one source's session, is never split: some rules look across its symbols."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

# A long backfill is cut into more shares than there are cores, so that a lost task costs little.
ROWS_PER_SHARE = 50_000_000


@dataclass(frozen=True)
class Batch:
    batch_id: str
    rows: int
    # The feed and the path in the store of its own files, and of other sources' files that it is compared with.
    files: list[list[str]]


def due_batches(connection: DuckDBPyConnection) -> list[Batch]:
    rows = connection.execute("""
        with files as (
            select
                ticks.source, ticks.feed, ticks.session_date, files.path, sum(ticks.rows) as rows,
                list(distinct ticks.symbol) as symbols
            from tapecheck.internal.tick_index as ticks
            inner join tapecheck.internal.stg_files as files using (dataset_id, file_id)
            where (ticks.superseded_by is null or ticks.original_id is not null)
            group by all
        ),
        symbols as (
            select source, session_date, list_distinct(flatten(list(symbols))) as symbols from files group by all
        )
        select
            ledger.batch_id,
            sum(files.rows) filter (where files.source = ledger.source) as own_rows,
            list([files.feed, files.path] order by files.path)
        from tapecheck.internal.ledger
        semi join scratch.runtime.build using (build_id)
        inner join symbols as own using (source, session_date)
        inner join files
            on ledger.session_date = files.session_date
            and (ledger.source = files.source or list_has_any(own.symbols, files.symbols))
        where ledger.scope = 'session'
        group by ledger.batch_id
        having own_rows is not null
        order by ledger.batch_id
    """).fetchall()
    return [Batch(*row) for row in rows]


def share_out(batches: Sequence[Batch], cores: int) -> list[list[Batch]]:
    """Largest first, each batch goes to the share that has the fewest rows so far."""
    count = min(len(batches), max(cores, sum(batch.rows for batch in batches) // ROWS_PER_SHARE))
    shares: list[list[Batch]] = [[] for _ in range(count)]
    loads = [(0, number) for number in range(count)]
    for batch in sorted(batches, key=lambda batch: -batch.rows):
        rows, number = loads[0]
        shares[number].append(batch)
        heapq.heapreplace(loads, (rows + batch.rows, number))
    return shares
