models:
  - name: int_off_quote_suspects
    description: One row per rule and trade that may be off the quote.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: event_ns, description: "{{ doc('event_ns') }}"}
      - {name: price, description: "{{ doc('price') }}"}
      - {name: bucket, description: "{{ doc('bucket') }}"}
      - {name: quote_tape_id, description: "{{ doc('quote_tape_id') }}"}
      - {name: slack_ns, description: "The setting slack_seconds."}
      - {name: max_age_ns, description: "The setting max_age_seconds."}
