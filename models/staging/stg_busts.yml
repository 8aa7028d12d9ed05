models:
  - name: stg_busts
    description: One row per raw notice that cancels trades.
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: vendor_symbol, description: "{{ doc('vendor_symbol') }}"}
      - {name: trade_id, description: "{{ doc('trade_id') }}"}
      - {name: exchange, description: "{{ doc('exchange') }}"}
      - {name: start_at, description: "For a tape without ids, the start of the cancelled stretch."}
      - {name: end_at, description: The end of the cancelled stretch.}
      - {name: min_price, description: The lowest cancelled price in the stretch.}
      - {name: max_price, description: The highest cancelled price in the stretch.}
