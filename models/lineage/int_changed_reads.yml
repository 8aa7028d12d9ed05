models:
  - name: int_changed_reads
    description: One row per result, table, source and symbol that this build checked and found changed.
    columns:
      - {name: record_id, description: "{{ doc('result_record_id') }}"}
      - {name: table_name, description: "{{ doc('table_name_versioned') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: first_date, description: The first date that differs.}
      - {name: last_date, description: The last date that differs.}
      - {name: changed, description: "{{ doc('changed_partitions') }}"}
      - {name: added, description: "{{ doc('added_partitions') }}"}
      - {name: removed, description: "{{ doc('removed_partitions') }}"}
