models:
  - name: int_revised_series
    description: One row per source and symbol whose versions this build derives again.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
