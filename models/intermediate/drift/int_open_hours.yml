models:
  - name: int_open_hours
    description: One row per dataset of ticks.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: open_hours, description: "The venue's regular hours within its window, or in its sessions if it claims none."}
