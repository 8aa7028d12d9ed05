models:
  - name: int_sequence_runs
    description: "One row per unbroken run of a channel's numbers, or per message where the run is broken."
    config:
      meta:
        across_symbols: by_minute
    columns:
      - {name: stream_id, description: "{{ doc('time_stream_id') }}"}
      - {name: channel, description: "{{ doc('channel') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: low, description: The lowest number.}
      - {name: high, description: The highest number.}
      - {name: first_ns, description: "{{ doc('first_ns') }}"}
      - {name: last_ns, description: "{{ doc('last_ns') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
