models:
  - name: superseded_errors
    description: One row per superseded fact that breaks an error rule.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
