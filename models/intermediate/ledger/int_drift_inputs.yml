models:
  - name: int_drift_inputs
    description: One row per dataset for its metrics, and one for its verdict.
    columns:
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
