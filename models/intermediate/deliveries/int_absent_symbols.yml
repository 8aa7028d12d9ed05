models:
  - name: int_absent_symbols
    description: "One row per rule, session and symbol that was expected in it and is absent."
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: venue, description: "{{ doc('venue') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: session_number, description: The session's place among those that the source delivered.}
      - {name: rows_per_symbol, description: The mean rows of a symbol.}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: start_ns, description: "When the stretch begins, in nanoseconds since the epoch."}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
      - {name: is_settled, description: Whether no more files are expected for the session.}
      - {name: last_seen_date, description: The last session that had the symbol. Null where a list expects it.}
      - {name: expected_rows, description: About how many rows were due.}
