models:
  - name: int_silences
    description: "One row per long pause, tape and period, with the time in it when ticks were due."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: is_feed_wide, description: Whether every symbol of the feed was silent.}
      - {name: period, description: "{{ doc('time_period') }}"}
      - {name: pace_seconds, description: "{{ doc('time_pace_seconds') }}"}
      - {name: edge, description: "start or end, where the silence comes before the tape's first tick or after its last."}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
      - {name: seconds, description: "How long, in seconds."}
