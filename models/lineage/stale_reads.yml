models:
  - name: stale_reads
    description: One row per recorded result, table, source and symbol whose partitions are no longer as they were read.
    columns:
      - {name: record_id, data_type: varchar, description: "{{ doc('result_record_id') }}"}
      - {name: table_name, data_type: varchar, description: "{{ doc('table_name_versioned') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: first_date, data_type: date, description: The first date that differs.}
      - {name: last_date, data_type: date, description: The last date that differs.}
      - {name: changed, data_type: bigint, description: "{{ doc('changed_partitions') }}"}
      - {name: added, data_type: bigint, description: "{{ doc('added_partitions') }}"}
      - {name: removed, data_type: bigint, description: "{{ doc('removed_partitions') }}"}
      - {name: causes, data_type: "varchar[]", description: "What happened, in words."}
