models:
  - description: One row per bar, or field of a bar, in the wrong unit.
    name: int_unit_faults
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: field, description: "{{ doc('field') }}"}
      - {name: slip, description: The log of the factor by which the field is off.}
