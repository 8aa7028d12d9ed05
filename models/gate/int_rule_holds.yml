models:
  - name: int_rule_holds
    description: One row per reason to hold a new dataset that a rule could not check.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: reason, description: "{{ doc('reason') }}"}
