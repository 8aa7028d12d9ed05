models:
  - description: One row per jump that looks like a split that no list has.
    name: int_unlisted_splits
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: close, description: "{{ doc('close') }}"}
      - {name: previous_close, description: "{{ doc('previous_close') }}"}
      - {name: ratio, description: The split's new shares per old share.}
