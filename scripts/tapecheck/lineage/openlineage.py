"""The published lineage as OpenLineage run events: a run per delivery, per table and per recorded result."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from duckdb import DuckDBPyConnection

from tapecheck.home import Home
from tapecheck.lineage.selection import build_of, table_inputs
from tapecheck.store.results import read_results

Json = dict[str, Any]
RUN_EVENT = "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent"
VERSION_FACET = "https://openlineage.io/spec/facets/1-0-1/DatasetVersionDatasetFacet.json#/$defs/DatasetVersionDatasetFacet"
PRODUCER = f"pkg:generic/tapecheck@{version('tapecheck')}"


def run_events(connection: DuckDBPyConnection, home: Home, namespace: str) -> Iterator[Json]:
    """A table's version is the build that published it. Run ids repeat, so an export can be sent twice."""
    inputs_of = table_inputs(connection)
    build_id = build_of(connection)
    [(built_at,)] = connection.execute(
        "select published_at from builds where build_id = ?", [build_id]
    ).fetchall()

    deliveries = connection.sql("""
        select dataset_id, manifest, source, feed, content_hash, delivered_at, (
            select list(table_name order by table_name) from lineage_tables
            where input_tables = [] and feeds = [if(feed = 'busts', 'trades', feed)]
        ) as tables
        from datasets
        where tables is not null and state not in ('rejected', 'incomplete')
        order by delivered_at, manifest
    """).fetchall()
    for dataset_id, manifest, source, feed, content_hash, delivered_at, tables in deliveries:
        name = manifest if manifest.startswith(("/", "s3://")) else f"inbox/{manifest}"
        inputs, outputs = {name: content_hash}, dict.fromkeys(tables)
        yield from _run(namespace, f"load.{source}.{feed}", dataset_id, delivered_at, inputs, outputs)

    for table, input_tables in inputs_of.items():
        if input_tables:
            inputs = dict.fromkeys(input_tables, build_id)
            yield from _run(namespace, f"model.{table}", build_id, built_at, inputs, {table: build_id})

    for name, record in read_results(home).items():
        inputs = dict.fromkeys(record.tables, record.build_id)
        inputs |= {
            f"results/{each}": read
            for each, read in zip(record.input_results, record.input_versions, strict=True)
        }
        outputs = {f"results/{name}": record.version}
        yield from _run(namespace, f"result.{name}", record.record_id, record.recorded_at, inputs, outputs)


def _run(namespace: str, job: str, key: str, at: datetime, inputs: Json, outputs: Json) -> Iterator[Json]:
    """The standard asks for a start and an end of each run. Inputs and outputs map names to versions."""
    for event_type in ("START", "COMPLETE"):
        yield {
            "eventType": event_type,
            "eventTime": (at if at.tzinfo else at.replace(tzinfo=UTC)).isoformat(),
            "producer": PRODUCER,
            "schemaURL": RUN_EVENT,
            "run": {"runId": str(uuid.uuid5(uuid.NAMESPACE_URL, f"{namespace}/{job}/{key}"))},
            "job": {"namespace": namespace, "name": job},
            "inputs": [_dataset(namespace, *each) for each in inputs.items()],
            "outputs": [_dataset(namespace, *each) for each in outputs.items()],
        }


def _dataset(namespace: str, name: str, its_version: str | None) -> Json:
    facet = {"_producer": PRODUCER, "_schemaURL": VERSION_FACET, "datasetVersion": its_version}
    return {"namespace": namespace, "name": name, "facets": {"version": facet} if its_version else {}}
