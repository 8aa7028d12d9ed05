models:
  - name: int_clocks
    description: "One row per tape and clock that it is timed by: its own, and its whole feed's."
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: clock_id, description: "{{ doc('time_clock_id') }}"}
      - {name: regular_open_ns, description: "{{ doc('regular_open_ns') }}"}
      - {name: regular_close_ns, description: "{{ doc('regular_close_ns') }}"}
