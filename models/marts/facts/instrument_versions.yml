models:
  - name: instrument_versions
    description: One row per version of a source's instrument.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: asset_class, data_type: varchar, description: "{{ doc('asset_class') }}"}
      - {name: currency, data_type: varchar, description: "{{ doc('currency') }}"}
      - {name: exchange, data_type: varchar, description: "{{ doc('exchange') }}"}
      - {name: tick_size, data_type: double, description: "{{ doc('tick_size') }}"}
      - {name: listed_on, data_type: date, description: "{{ doc('listed_on') }}"}
      - {name: delisted_on, data_type: date, description: "{{ doc('delisted_on') }}"}
      - {name: extra, data_type: json, description: "{{ doc('extra') }}"}
      - {name: valid_from, data_type: timestamp, description: "{{ doc('valid_from') }}"}
      - {name: valid_to, data_type: timestamp, description: "{{ doc('valid_to') }}"}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('loaded_at') }}"}
      - {name: version_id, data_type: bigint, description: "{{ doc('version_id') }}"}
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, data_type: varchar, description: "{{ doc('source_file') }}"}
      - {name: source_row, data_type: bigint, description: "{{ doc('source_row') }}"}
      - {name: dataset_state, data_type: varchar, description: "{{ doc('dataset_state') }}"}
      - {name: is_promoted, data_type: boolean, description: "{{ doc('is_promoted') }}"}
      - {name: has_error, data_type: boolean, description: "{{ doc('has_error') }}"}
