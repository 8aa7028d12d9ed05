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
      - {name: volume, description: "{{ doc('volume') }}"}
      - {name: reference_volume, description: "The reference's volume."}
      - {name: high, description: "{{ doc('high') }}"}
      - {name: reference_high, description: "The reference's highest price."}
      - {name: low, description: "{{ doc('low') }}"}
      - {name: reference_low, description: "The reference's lowest price."}
