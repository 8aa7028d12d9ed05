models:
  - name: int_sequence_buckets
    description: "One row per delivery and ten seconds of a channel's numbers."
    columns:
      - {name: stream_id, description: "{{ doc('time_stream_id') }}"}
      - {name: channel, description: "{{ doc('channel') }}"}
      - {name: bucket_ns, description: "{{ doc('time_bucket_ns') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: low, description: The lowest number.}
      - {name: high, description: The highest number.}
      - {name: first_ns, description: "{{ doc('first_ns') }}"}
      - {name: last_ns, description: "{{ doc('last_ns') }}"}
      - {name: is_unbroken, description: "Whether each number from low to high came once, all in this delivery."}
