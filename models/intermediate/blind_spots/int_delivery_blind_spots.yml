models:
  - name: int_delivery_blind_spots
    description: "One row per dataset and reason why a rule on deadlines or symbols could not judge it."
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
