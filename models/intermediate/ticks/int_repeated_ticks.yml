models:
  - name: int_repeated_ticks
    description: "One row per trade or event whose id an earlier one has."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: name, description: "The id, for a flag's detail."}
      - {name: copy_number, description: "Which copy it is, from 1."}
      - {name: is_exact, description: Whether an earlier copy has the same price and size.}
