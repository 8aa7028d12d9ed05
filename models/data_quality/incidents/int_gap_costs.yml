models:
  - name: int_gap_costs
    description: One row per incident of lost events whose source also delivered trades or quotes of that time.
    columns:
      - {name: incident_id, description: "{{ doc('incident_id') }}"}
      - {name: cost, description: "A sentence that names those feeds, symbols and deliveries."}
