"""Lineage beyond dbt: results that users record, tracing, and the OpenLineage export."""

from tapecheck.lineage.recording import forget, record

__all__ = ["forget", "record"]
