models:
  - name: int_sequence_numbers
    description: "One row per pending tick that has a contiguous column, with its number."
    columns:
      - {name: stream_id, description: "{{ doc('time_stream_id') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: bucket_ns, description: "{{ doc('time_bucket_ns') }}"}
      - {name: channel, description: "{{ doc('channel') }}"}
      - {name: number, description: The value of the contiguous column.}
