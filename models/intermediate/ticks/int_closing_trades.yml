models:
  - description: One row per tape of trades that has an official close, with the trade that closed its session.
    name: int_closing_trades
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: The trade's price.}
      - {name: is_closing_auction, description: "Whether it is an auction's print, and not just the last trade."}
