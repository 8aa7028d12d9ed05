models:
  - name: int_partitions
    description: One row per partition that has data now, with a hash of its inputs, its rules' settings and their
      SQL.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
