models:
  - name: stg_halts
    description: One row per delivered halt.
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: vendor_symbol, description: "{{ doc('vendor_symbol') }}"}
      - {name: halted_at, description: "When trading stopped, in UTC."}
      - {name: resumed_at, description: "When trading resumed, in UTC."}
      - {name: reason, description: "{{ doc('reason') }}"}
