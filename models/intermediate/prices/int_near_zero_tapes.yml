models:
  - name: int_near_zero_tapes
    description: One row per tape of a spread, or of a future with a price under 1.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: price_unit, description: "The move that counts as 1 in log price."}
