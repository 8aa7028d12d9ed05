models:
  - description: One row per stretch of sessions in which a listed series has no bar.
    name: int_absent_sessions
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: beside_date, description: "{{ doc('beside_date') }}"}
      - {name: first_date, description: The first date of the stretch.}
      - {name: last_date, description: The last date of the stretch.}
      - {name: sessions, description: How many sessions the stretch has.}
