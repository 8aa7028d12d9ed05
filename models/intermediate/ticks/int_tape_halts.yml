models:
  - name: int_tape_halts
    description: One row per halt on a pending tape, trimmed so that none overlap.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: halted_ns, description: "{{ doc('halted_ns') }}"}
      - {name: resumed_ns, description: "{{ doc('resumed_ns') }}"}
