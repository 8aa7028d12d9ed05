models:
  - description: One row per bar on the wrong split basis.
    name: int_split_faults
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: bar_number, description: "{{ doc('bar_number') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: factor, description: The bar's price over what it should be.}
      - {name: step_date, description: The date of the jump that ends or begins the bar's run.}
      - {name: ex_date, description: "{{ doc('ex_date') }}"}
      - {name: ratio, description: The split's new shares per old share.}
      - {name: is_on_ex_date, description: "{{ doc('is_on_ex_date') }}"}
      - {name: is_unapplied, description: "{{ doc('is_unapplied') }}"}
      - {name: is_adjusted, description: "{{ doc('is_adjusted') }}"}
