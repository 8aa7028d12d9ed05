models:
  - name: int_repriced_bars
    description: One row per delivery of a bar that changed its prices.
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: turn, description: "{{ doc('turn') }}"}
      - {name: first_date, description: "{{ doc('first_date') }}"}
      - {name: last_date, description: "{{ doc('last_date') }}"}
      - {name: download_date, description: The last day whose splits an adjusted download holds.}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: new, description: The bar as this delivery has it.}
      - {name: old, description: The bar as the delivery before had it.}
