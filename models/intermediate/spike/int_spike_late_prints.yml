models:
  - name: int_spike_late_prints
    description: One row per late or derivatively priced trade that is outside its session's range of prices.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: low, description: "{{ doc('low') }}"}
      - {name: high, description: "{{ doc('high') }}"}
      - {name: distance, description: "How far outside, in log price."}
