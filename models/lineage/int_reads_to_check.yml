models:
  - name: int_reads_to_check
    description: One row per recorded result, table and symbol to compare in this build, since the record is new or the inputs changed.
    columns:
      - {name: record_id, description: "{{ doc('result_record_id') }}"}
      - {name: table_name, description: "{{ doc('table_name_versioned') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: sources, description: The sources that were read. Empty for all.}
      - {name: first_date, description: The first date that was read. Null for no limit.}
      - {name: last_date, description: The last date that was read. Null for no limit.}
