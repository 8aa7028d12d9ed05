models:
  - name: stale_results
    description: One row per recorded result that was built on data that has changed since, or on a stale result.
    columns:
      - {name: result, data_type: varchar, description: "{{ doc('result') }}"}
      - {name: reason, data_type: varchar, description: "What changed and why, in words."}
