models:
  - name: int_spike_prices
    description: One row per price that the spike rule judges, with its time bucket.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: bucket, description: A stretch of the tape that holds about 24 rows on average.}
