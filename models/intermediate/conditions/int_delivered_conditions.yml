models:
  - name: int_delivered_conditions
    description: One row per stored file of trades, with the codes that occur in it.
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: spellings, description: "Each distinct pair of conditions and correction, as delivered."}
