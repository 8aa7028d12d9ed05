models:
  - name: int_spike_quotes
    description: "One row per quote, with the price that the spike rule judges."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bucket, description: A stretch of the tape that holds about half a window of rows.}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: mid, description: "{{ doc('mid') }}"}
      - {name: far_side, description: "The nearer side of a wide quote that is far from the day's prices."}
      - {name: has_far_quotes, description: Whether any quote of the tape may have a far_side.}
