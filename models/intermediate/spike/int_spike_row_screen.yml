models:
  - name: int_spike_row_screen
    description: One row per rule and price that may be a spike, or is needed to judge one.
    columns:
      - {name: check_id, description: "{{ doc('check_id') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: window_rows, description: "The `window` setting: rows on each side that form a median."}
      - {name: x, description: The log price.}
      - {name: block, description: Numbers runs of neighbouring rows.}
      - {name: is_suspect, description: Whether the screen could not rule out a spike here. False for a neighbour.}
