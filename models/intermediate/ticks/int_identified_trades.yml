models:
  - name: int_identified_trades
    description: One row per pending live trade that has an id.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: size, description: "{{ doc('size') }}"}
      - {name: trade_id, description: "{{ doc('trade_id') }}"}
      - {name: market, description: "The exchange, or an empty text."}
      - {name: id_hash, description: "A hash of the tape, the market and the id."}
