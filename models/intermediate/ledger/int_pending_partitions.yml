models:
  - name: int_pending_partitions
    description: One row per partition that this build checks.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
