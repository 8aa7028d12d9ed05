models:
  - name: int_unchecked
    description: One row per rule and dataset that a narrowed run left for the next whole build.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
