models:
  - name: drift_metrics
    description: "One row per metric of a delivery."
    columns:
      - {name: dataset_id, data_type: varchar, description: "{{ doc('dataset_id') }}"}
      - {name: field, data_type: varchar, description: "The field, with dots between nested names. Null for the delivery as a whole."}
      - {name: metric, data_type: varchar, description: "{{ doc('metric') }}"}
      - {name: value, data_type: double, description: "The metric's value."}
      - {name: names, data_type: "varchar[]", description: "{{ doc('names') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: feed, data_type: varchar, description: "{{ doc('feed') }}"}
      - {name: table_name, data_type: varchar, description: "{{ doc('table_name') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: delivered_at, data_type: timestamp, description: "{{ doc('delivered_at') }}"}
