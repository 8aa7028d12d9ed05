models:
  - name: int_halt_resumptions
    description: "One row per halt with no resume time, source and session in which the symbol came back."
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: halted_ns, description: "{{ doc('halted_ns') }}"}
      - {name: resumed_ns, description: "{{ doc('resumed_ns') }}"}
