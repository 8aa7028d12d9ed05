models:
  - description: One row per delivered symbol that a daily kind cannot judge, with the reason.
    name: int_daily_blind_spots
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
