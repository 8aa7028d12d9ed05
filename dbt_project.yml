name: tapecheck
version: 0.1.0
profile: tapecheck
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

query-comment:

on-run-start: "{{ refuse_partial_data() }}{{ prepare_spark() }}"
on-run-end: "{{ publish(results) }}"

# docs/architecture.md says what belongs in each database and schema.
models:
  tapecheck:
    +database: scratch
    +schema: main
    +materialized: table
    +full_refresh: false
    +on_schema_change: append_new_columns
    ingest:
      +database: tapecheck
      +schema: internal
    staging:
      +database: tapecheck
      +schema: internal
    data_quality:
      completeness: {+tags: data_quality}
      validity: {+tags: data_quality}
      consistency: {+tags: data_quality}
      timeliness: {+tags: data_quality}
    gate:
      +database: tapecheck
      +schema: internal
    marts:
      +database: tapecheck
      +materialized: view
      +contract: {enforced: true}
    lineage:
      +database: tapecheck
      +schema: internal
    as_of:
      +database: tapecheck
      +materialized: as_of

snapshots:
  tapecheck:
    +database: tapecheck
    +schema: internal
    +strategy: deliveries
    +unique_key: version_id
    +post-hook: "{{ settle_intervals() }}"

seeds:
  tapecheck:
    +database: scratch
    +schema: defaults
