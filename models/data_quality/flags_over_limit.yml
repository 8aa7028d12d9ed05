models:
  - name: flags_over_limit
    description: One row per flag past its rule's breach limit in its dataset.
    columns:
      - {name: flag_id, description: "{{ doc('flag_id') }}"}
      - {name: summary_id, description: The id of the triage row that stands for it.}
