models:
  - name: clean_corporate_actions
    description: One row per source and corporate action, in its current version, where that is promoted and has no
      error.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, data_type: varchar, description: "{{ doc('source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('source_row') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: ex_date, data_type: date, description: "{{ doc('ex_date') }}"}
      - {name: action, data_type: varchar, description: "{{ doc('action') }}"}
      - {name: new_shares, data_type: double, description: "{{ doc('new_shares') }}"}
      - {name: old_shares, data_type: double, description: "{{ doc('old_shares') }}"}
      - {name: amount, data_type: double, description: "{{ doc('amount') }}"}
      - {name: new_symbol, data_type: varchar, description: "{{ doc('new_symbol') }}"}
      - {name: valid_from, data_type: timestamp, description: "{{ doc('valid_from') }}"}
