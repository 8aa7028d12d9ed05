models:
  - name: int_spike_prices
    description: One row per rule and tick in a bucket that the screen kept.
    columns:
      - {name: check_id, description: "{{ doc('check_id') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: x, description: The log price. Null for a quote that has none.}
      - {name: is_in_suspect_bucket, description: Whether the bucket may hold a spike.}
