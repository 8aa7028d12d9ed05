models:
  - description: One row per price that lies far outside the days before and after it.
    name: int_stray_prices
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: field, description: "{{ doc('field') }}"}
      - {name: price, description: The price that is judged.}
      - {name: floor, description: "{{ doc('stray_floor') }}"}
      - {name: ceiling, description: "{{ doc('stray_ceiling') }}"}
      - {name: distance, description: "{{ doc('stray_distance') }}"}
      - {name: min_distance, description: The rule's smallest distance.}
      - {name: is_busy, description: Whether the volume was over three times the usual.}
