models:
  - name: int_source_sessions
    description: "One row per source, feed, venue and session with trades or quotes."
    columns:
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
