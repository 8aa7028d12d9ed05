models:
  - name: partition_edges
    description: One row per partition and input partition that it was made from. Filter it by table and symbol.
    columns:
      - {name: table_name, data_type: varchar, description: "{{ doc('table_name_versioned') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('partition_date') }}"}
      - {name: version, data_type: varchar, description: "{{ doc('partition_version') }}"}
      - {name: code_version, data_type: varchar, description: "{{ doc('code_version') }}"}
      - {name: input_table, data_type: varchar, description: "The table of the input, which has the same symbol."}
      - {name: input_source, data_type: varchar, description: The source of the input.}
      - {name: input_date, data_type: date, description: The date of the input.}
      - {name: input_version, data_type: varchar, description: The version of the input.}
      - {name: input_dataset_ids, data_type: "varchar[]", description: The deliveries that the input's rows came in.}
