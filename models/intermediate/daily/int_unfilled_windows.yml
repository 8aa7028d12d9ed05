models:
  - description: One row per stretch of dates that a window claims beyond a series' bars.
    name: int_unfilled_windows
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: beside_date, description: "{{ doc('beside_date') }}"}
      - {name: first_date, description: The first date of the stretch.}
      - {name: last_date, description: The last date of the stretch.}
