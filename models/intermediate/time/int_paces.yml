models:
  - name: int_paces
    description: "One row per clock and period, and per hour of it, that has enough ticks to show a pace."
    columns:
      - {name: clock_id, description: "{{ doc('time_clock_id') }}"}
      - {name: period, description: "{{ doc('time_period') }}"}
      - {name: hour, description: "{{ doc('time_hour') }}"}
      - {name: pace_seconds, description: "{{ doc('time_pace_seconds') }}"}
