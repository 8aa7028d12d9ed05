models:
  - description: One row per official close and the bar or closing trade that it is compared with.
    name: int_compared_closes
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: official_source, description: The source of the official close.}
      - {name: official_close, description: The official close.}
      - {name: compared_with, description: "What the price is, in words."}
      - {name: price, description: The price that is judged.}
