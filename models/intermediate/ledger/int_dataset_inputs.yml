models:
  - name: int_dataset_inputs
    description: One row per loaded dataset, with a hash of its stored rows.
    columns:
      - {name: source, description: "{{ doc('source') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
