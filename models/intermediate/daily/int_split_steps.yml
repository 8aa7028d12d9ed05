models:
  - description: One row per jump at which a series changes its split basis wrongly.
    name: int_split_steps
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: listing_number, description: "{{ doc('listing_number') }}"}
      - {name: bar_number, description: "{{ doc('bar_number') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: ex_date, description: "{{ doc('ex_date') }}"}
      - {name: ratio, description: The split's new shares per old share.}
      - {name: step, description: "The change of level, in logs."}
      - {name: is_on_ex_date, description: "{{ doc('is_on_ex_date') }}"}
      - {name: is_unapplied, description: "{{ doc('is_unapplied') }}"}
      - {name: is_adjusted, description: "{{ doc('is_adjusted') }}"}
