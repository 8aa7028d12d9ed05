models:
  - name: int_sequence_numbers
    description: One row per pending tick of a delivery that has a contiguous column.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: symbol, description: "The symbol, where numbers run per symbol."}
      - {name: channel, description: "{{ doc('channel') }}"}
      - {name: number, description: The value of the contiguous column.}
