models:
  - name: stg_records
    description: One row per loaded record.
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: record_id, description: The value of the manifest's record_id column.}
      - {name: record, description: "{{ doc('record') }}"}
