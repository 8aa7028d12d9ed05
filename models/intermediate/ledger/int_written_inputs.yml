models:
  - name: int_written_inputs
    description: One row per partition that a formula or a filter bears on.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
