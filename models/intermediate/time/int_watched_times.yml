models:
  - name: int_watched_times
    description: "One row per stretch of a tape in which ticks were due."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: period, description: "{{ doc('time_period') }}"}
      - {name: start_ns, description: "When the stretch begins, in nanoseconds since the epoch."}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
