from tapecheck.formulas.references import judge_references


def model(dbt, session):
    dbt.config(
        database="tapecheck",
        schema="internal",
        materialized="incremental",
        incremental_strategy="delete+insert",
        unique_key=["dataset_id", "rule"],
    )
    return judge_references(
        session,
        rules=dbt.ref("stg_rules"),
        kinds=dbt.ref("rule_kinds"),
        datasets=dbt.ref("stg_datasets"),
        files=dbt.ref("stg_files"),
        judged=session.sql(f"from {dbt.this}") if dbt.is_incremental else None,
    )
