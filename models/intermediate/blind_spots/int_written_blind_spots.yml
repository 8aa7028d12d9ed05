models:
  - name: int_written_blind_spots
    description: One row per rule and symbol-session that a filter leaves rows out of, or that invalid SQL left unchecked.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: outcome, description: "{{ doc('invalid_outcome') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
