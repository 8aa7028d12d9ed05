models:
  - name: selected_rows
    description: One row per formula and row that the last build looked at, if it was narrowed to some rows.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
