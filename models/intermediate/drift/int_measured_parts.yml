models:
  - name: int_measured_parts
    description: One row per stored file that this build reads to measure a dataset.
    columns:
      - {name: measured_id, description: The dataset being measured.}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: is_previous, description: "{{ doc('is_previous') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: path, description: "{{ doc('path') }}"}
