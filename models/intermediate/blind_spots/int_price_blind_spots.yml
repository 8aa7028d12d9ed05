models:
  - name: int_price_blind_spots
    description: One row per kind of price rule and slice of a tape that it cannot check.
    columns:
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
