models:
  - name: stg_closes
    description: One row per loaded official close.
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: vendor_symbol, description: "{{ doc('vendor_symbol') }}"}
      - {name: date, description: "{{ doc('date') }}"}
      - {name: close, description: "{{ doc('close') }}"}
