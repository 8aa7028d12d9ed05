models:
  - name: int_run_screen
    description: One row per rule and tape that may hold an erroneous run.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: min_jump, description: "The setting min_move, as a distance in log price."}
