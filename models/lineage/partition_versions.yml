models:
  - name: partition_versions
    description: One row per table, source, symbol and date, with its version in this build. Filter it by table and symbol.
    columns:
      - {name: table_name, data_type: varchar, description: "{{ doc('table_name_versioned') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('partition_date') }}"}
      - {name: version, data_type: varchar, description: "{{ doc('partition_version') }}"}
      - {name: dataset_ids, data_type: "varchar[]", description: The deliveries that its rows came in. Empty for a table that is computed from daily rows.}
