models:
  - name: int_tick_blind_spots
    description: One row per kind and pending symbol-session of a dataset that it cannot judge, with the reason.
    columns:
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: rule, description: The one rule that is blind. Null for every rule of the kind.}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
