models:
  - name: int_spike_buckets
    description: One row per time bucket of a tape that holds a price.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bucket, description: A stretch of the tape that holds about 24 rows on average.}
      - {name: row_count, description: How many prices the bucket holds.}
      - {name: low, description: The lowest log price.}
      - {name: high, description: The highest log price.}
      - {name: first_position, description: "The place of the bucket's first price in its tape, from 1."}
      - {name: last_position, description: The place of the bucket's last price in its tape.}
      - {name: tape_rows, description: How many prices the tape holds.}
