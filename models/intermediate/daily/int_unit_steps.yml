models:
  - name: int_unit_steps
    description: One row per jump at which a series changes its unit.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: listing_number, description: "{{ doc('listing_number') }}"}
      - {name: bar_number, description: "{{ doc('bar_number') }}"}
      - {name: step, description: "The change of level, in logs."}
