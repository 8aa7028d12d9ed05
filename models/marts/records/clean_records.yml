models:
  - name: clean_records
    description: One row per record of a promoted delivery that has no error flag. Every delivery of a table is kept.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: table_name, data_type: varchar, description: "{{ doc('table_name') }}"}
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, data_type: varchar, description: "{{ doc('source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('source_row') }}"}
      - {name: delivered_at, data_type: timestamp, description: "{{ doc('delivered_at') }}"}
      - {name: record_id, data_type: varchar, description: The value of the manifest's record_id column.}
      - {name: record, data_type: json, description: "{{ doc('record') }}"}
