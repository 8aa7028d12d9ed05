models:
  - name: int_holds
    description: One row per reason to quarantine a dataset.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
