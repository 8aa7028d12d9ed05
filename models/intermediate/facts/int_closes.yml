models:
  - name: int_closes
    description: One row per delivered close of the pending series, repeated and keyless ones too.
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: close, description: "{{ doc('close') }}"}
      - {name: venue, description: "{{ doc('venue') }}"}
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: turn, description: "{{ doc('turn') }}"}
      - {name: is_latest, description: Whether this row is the latest version of its date.}
