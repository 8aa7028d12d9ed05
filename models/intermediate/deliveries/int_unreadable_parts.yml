models:
  - name: int_unreadable_parts
    description: "One row per stored file of unreadable rows that this build checks."
    columns:
      - {name: part_id, description: "{{ doc('part_id') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: path, description: "{{ doc('path') }}"}
