models:
  - name: int_halts
    description: One row per known halt, from the seed, config/ and the halts feed.
    columns:
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: halted_ns, description: "{{ doc('halted_ns') }}"}
      - {name: resumed_ns, description: "{{ doc('resumed_ns') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
