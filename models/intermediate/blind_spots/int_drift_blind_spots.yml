models:
  - name: int_drift_blind_spots
    description: One row per drift rule and dataset that it cannot judge.
    columns:
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
