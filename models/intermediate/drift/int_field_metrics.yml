models:
  - name: int_field_metrics
    description: One row per metric of a field, for the datasets being measured.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: field, description: "{{ doc('drift_field') }}"}
      - {name: metric, description: "{{ doc('metric') }}"}
      - {name: value, description: The metric's value.}
      - {name: base, description: "{{ doc('base') }}"}
