models:
  - name: int_spike_bucket_screen
    description: One row per rule and bucket that may hold a spike, or rows needed to judge one.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bucket, description: A stretch of the tape that holds about 24 rows on average.}
      - {name: first_position, description: "The place of the bucket's first price in its tape, from 1."}
      - {name: tape_rows, description: How many prices the tape holds.}
      - {name: is_suspect, description: Whether the screen could not rule out a spike here. False for a neighbour.}
