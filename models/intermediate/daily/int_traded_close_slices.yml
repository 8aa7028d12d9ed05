models:
  - description: One row per slice of official closes whose symbol also has trades.
    name: int_traded_close_slices
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: path, description: "{{ doc('path') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: first_date, description: "{{ doc('first_date') }}"}
      - {name: last_date, description: "{{ doc('last_date') }}"}
      - {name: venue, description: "{{ doc('venue') }}"}
      - {name: role, description: "{{ doc('role') }}"}
      - {name: adjustment, description: "{{ doc('adjustment') }}"}
      - {name: download_date, description: The day up to which an adjusted delivery holds splits.}
      - {name: delivered_ns, description: "{{ doc('delivered_ns') }}"}
      - {name: is_filler, description: "{{ doc('is_filler') }}"}
      - {name: voided_by, description: "{{ doc('voided_by') }}"}
      - {name: turn, description: "{{ doc('turn') }}"}
      - {name: row_order_base, description: "{{ doc('row_order_base') }}"}
