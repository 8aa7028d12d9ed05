models:
  - name: data_origins
    description: One row per symbol and delivery, rule or position that stands behind its published rows. A record keeps a copy, to explain a change.
    columns:
      - {name: origin_type, description: "{{ doc('origin_type') }}"}
      - {name: origin, description: "{{ doc('origin') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: The one date that it is about. Null for a delivery of facts.}
      - {name: first_date, description: The first date that it bears on. Null where it may bear on any.}
      - {name: last_date, description: The last date that it bears on.}
      - {name: state, description: "The dataset's state, the number of flags or the position."}
