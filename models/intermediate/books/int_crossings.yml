models:
  - name: int_crossings
    description: One row per crossed quote of a consolidated or one-sided tape, with how long the cross lasted.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: bid, description: "{{ doc('bid') }}"}
      - {name: ask, description: "{{ doc('ask') }}"}
      - {name: start_ns, description: "When the cross began."}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
