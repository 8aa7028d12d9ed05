models:
  - name: int_written_checks
    description: One row per rule with a formula or a filter, and dataset that this build checks with it.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: formula, description: "{{ doc('formula') }}"}
      - {name: row_filter, description: "{{ doc('row_filter') }}"}
      - {name: identifier, description: "{{ doc('identifier') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: venue, description: "{{ doc('venue') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: table_name, description: "{{ doc('table_name') }}"}
      - {name: delivered_at, description: "{{ doc('delivered_at') }}"}
      - {name: paths, description: The dataset's stored files.}
