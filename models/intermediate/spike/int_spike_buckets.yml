models:
  - name: int_spike_buckets
    description: One row per time bucket of a tape that holds a price.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bucket, description: A stretch of the tape that holds about half a window of rows.}
      - {name: row_count, description: How many prices the bucket holds.}
      - {name: low, description: The lowest log price.}
      - {name: high, description: The highest log price.}
