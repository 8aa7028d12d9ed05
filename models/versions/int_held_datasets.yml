models:
  - name: int_held_datasets
    description: One row per dataset whose facts must not replace clean ones.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
