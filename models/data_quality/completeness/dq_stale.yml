models:
  - name: dq_stale
    description: One row per silence in a symbol's quotes.
    config:
      meta:
        catches: A feed that stopped while the market went on.
        lets_pass: Time inside a halt.
        cannot_see: A feed that keeps repeating an old quote.
        observed: The seconds of silence outside halts.
        action: If the symbol was halted, add the halt to config/halts.csv. Otherwise treat its quotes as unknown
          for that time.
    data_tests:
    - no_open_flags
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: end_ns, description: "{{ doc('end_ns') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: observed, description: "{{ doc('observed') }}"}
      - {name: threshold, description: "{{ doc('threshold') }}"}
      - {name: detail, description: "{{ doc('detail') }}"}
      - {name: severity_cap, description: "{{ doc('severity_cap') }}"}
      - {name: subject, description: "{{ doc('subject') }}"}
