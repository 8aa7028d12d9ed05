models:
  - description: One row per stretch of dates in which a series' ticker meant one security.
    name: int_listings
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: listing_number, description: "{{ doc('listing_number') }}"}
      - {name: first_date, description: The first date of the stretch.}
      - {name: last_date, description: The last date of the stretch.}
