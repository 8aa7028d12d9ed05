from tapecheck.ingest.columns import to_table
from tapecheck.ingest.registry import refresh
from tapecheck.store.build import current_build


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="delete+insert", unique_key="dataset_id")
    build = current_build()
    known = session.sql(f"from {dbt.this}").to_arrow_table() if dbt.is_incremental else None
    if build.preview:
        return session.from_arrow(to_table(build.home, []))
    return session.from_arrow(refresh(build.home, build.config, known, build.now))
