models:
  - name: int_series_inputs
    description: One row per source and symbol with facts, with a hash of all that bears on its flags.
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
