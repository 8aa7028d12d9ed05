models:
  - name: int_market_tallies
    description: One row per filled field of a market dataset being measured, and one per value of its enumerations.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: field, description: "{{ doc('drift_field') }}"}
      - {name: code, description: "{{ doc('code') }}"}
      - {name: records, description: "{{ doc('records') }}"}
