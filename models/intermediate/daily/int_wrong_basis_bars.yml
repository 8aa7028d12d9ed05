models:
  - description: One row per bar in the wrong unit or on the wrong split basis.
    name: int_wrong_basis_bars
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
