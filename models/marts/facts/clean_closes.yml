models:
  - name: clean_closes
    description: One row per source and official close, in its current version, where that is promoted and has no
      error.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, data_type: varchar, description: "{{ doc('source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('source_row') }}"}
      - {name: session_date, data_type: date, description: "{{ doc('session_date') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('date') }}"}
      - {name: close, data_type: double, description: "{{ doc('close') }}"}
      - {name: valid_from, data_type: timestamp, description: "{{ doc('valid_from') }}"}
