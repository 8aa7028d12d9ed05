models:
  - description: One row per stretch of dates between two splits of a series.
    name: int_share_counts
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: first_date, description: The first date of the stretch.}
      - {name: last_date, description: The last date of the stretch.}
      - {name: shares, description: "{{ doc('shares') }}"}
