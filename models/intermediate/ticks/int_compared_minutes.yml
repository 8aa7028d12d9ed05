models:
  - name: int_compared_minutes
    description: One row per tape, reference source and minute that both claim to cover and either has trades in.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: reference_source, description: "{{ doc('reference_source') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
      - {name: trades, description: "{{ doc('trades') }}"}
      - {name: reference_trades, description: How many trades the reference has.}
