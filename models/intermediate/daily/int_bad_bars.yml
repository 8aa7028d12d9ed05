models:
  - description: One row per bar with a stray price that no unit or split explains, with its gravity.
    name: int_bad_bars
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
      - {name: reference_source, description: "{{ doc('reference_source') }}"}
      - {name: reference_price, description: The reference's value of the field.}
      - {name: is_confirmed, description: Whether the reference agrees.}
      - {name: severity_cap, description: "{{ doc('severity_cap') }}"}
      - {name: is_open_or_close, description: "Whether the bar's open or close strays, and so its returns."}
