models:
  - name: int_records
    description: One row per record or instrument of a dataset being measured, or of the one before it.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: is_previous, description: "{{ doc('is_previous') }}"}
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: record_id, description: "The record's id, or the instrument's symbol."}
      - {name: record, description: "{{ doc('record') }}"}
      - {name: is_sampled, description: Whether it is in the sample that quantiles come from.}
