models:
  - name: int_symbol_sessions
    description: "One row per source, feed, venue, session and symbol with trades or quotes."
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: venue, description: "{{ doc('venue') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: session_number, description: The session's place among those that the source delivered.}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: is_own_file, description: Whether the symbol came in deliveries of its own.}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: claim_start_ns, description: "{{ doc('claim_start_ns') }}"}
      - {name: claim_end_ns, description: "{{ doc('claim_end_ns') }}"}
