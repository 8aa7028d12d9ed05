models:
  - name: int_superseding_slices
    description: One row per symbol of a fact delivery, and later delivery that supersedes it for that symbol.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: newer_id, description: The dataset that supersedes it.}
      - {name: delivered_ns, description: "{{ doc('delivered_ns') }}"}
      - {name: turn, description: "{{ doc('turn') }}"}
      - {name: covers_every_date, description: Whether it replaces the symbol's rows of dates that it lacks too.}
