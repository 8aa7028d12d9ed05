models:
  - name: clean_quotes
    description: One row per promoted quote with no error flag.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, data_type: varchar, description: "{{ doc('source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('source_row') }}"}
      - {name: session_date, data_type: date, description: "{{ doc('session_date') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: event_at, data_type: timestamp_ns, description: "{{ doc('event_at') }}"}
      - {name: bid, data_type: double, description: "{{ doc('bid') }}"}
      - {name: ask, data_type: double, description: "{{ doc('ask') }}"}
      - {name: bid_size, data_type: double, description: "{{ doc('bid_size') }}"}
      - {name: ask_size, data_type: double, description: "{{ doc('ask_size') }}"}
      - {name: seq, data_type: bigint, description: "{{ doc('seq') }}"}
      - {name: exchange, data_type: varchar, description: "{{ doc('exchange') }}"}
      - {name: received_at, data_type: timestamp_ns, description: "{{ doc('received_at') }}"}
