models:
  - name: int_session_inputs
    description: One row per source and session, with a hash of all that its tick rules read.
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
