models:
  - name: int_level_trades
    description: One row per rule and market trade of a tape that may hold a run, with its level.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: tape_position, description: "The trade's place among the tape's market trades."}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: x, description: "The log price."}
      - {name: level, description: "{{ doc('level') }}"}
