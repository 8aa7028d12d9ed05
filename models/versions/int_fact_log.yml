models:
  - name: int_fact_log
    description: One row per delivered fact of the revised series, in any feed, reduced to its key, time and a hash.
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: fact_date, description: The date in the fact's key.}
      - {name: fact_name, description: What tells apart corporate actions of one date.}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: value_hash, description: A hash of the fact's values.}
      - {name: is_held, description: "{{ doc('is_held') }}"}
      - {name: known_ns, description: When the row became known.}
      - {name: withdrawn_ns, description: When a successor took the fact away.}
      - {name: carrier_rank, description: Lowest for the row that stands for its version.}
