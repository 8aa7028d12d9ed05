models:
  - name: int_pauses
    description: "One row per clock and bucket with ticks, with the pause that follows it."
    columns:
      - {name: clock_id, description: "{{ doc('time_clock_id') }}"}
      - {name: period, description: "{{ doc('time_period') }}"}
      - {name: bucket_ns, description: "{{ doc('time_bucket_ns') }}"}
      - {name: width_ns, description: "{{ doc('time_width_ns') }}"}
      - {name: row_count, description: How many rows.}
      - {name: first_ns, description: "{{ doc('first_ns') }}"}
      - {name: last_ns, description: "{{ doc('last_ns') }}"}
      - {name: hour, description: "{{ doc('time_hour') }}"}
      - {name: previous_ns, description: The last tick before the bucket.}
      - {name: next_ns, description: The first tick after the bucket.}
      - {name: pause_seconds, description: The pause until the next bucket of the same period.}
