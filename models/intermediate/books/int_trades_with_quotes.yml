models:
  - name: int_trades_with_quotes
    description: One row per rule and trade that the screens kept, with the best quote in force.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: bid, description: "{{ doc('bid') }}"}
      - {name: ask, description: "{{ doc('ask') }}"}
      - {name: lowest_bid, description: "The lowest of the best bids before, at and after the trade."}
      - {name: highest_ask, description: "The highest of the best asks before, at and after the trade."}
