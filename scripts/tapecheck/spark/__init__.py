"""`tapecheck build --engine spark`: one dbt build, in which Spark's tasks load, hash and check on DuckDB."""
