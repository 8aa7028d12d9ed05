models:
  - name: int_spike_scores
    description: One row per rule and price that neither screen cleared, with its exact distances.
    columns:
      - {name: check_id, description: "{{ doc('check_id') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: from_behind, description: The distance in log price from the median of the rows behind.}
      - {name: from_ahead, description: The distance in log price from the median of the rows ahead.}
      - {name: median_price, description: "The median of the rows behind, as a price."}
      - {name: deviation, description: "The robust standard deviation of the rows behind, before the floor."}
