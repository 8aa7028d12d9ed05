models:
  - name: int_run_rules
    description: One row per enabled rule and feed, with the SQL that its user wrote.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: kind, description: "{{ doc('kind') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: scope, description: "{{ doc('scope') }}"}
      - {name: formula, description: "{{ doc('formula') }}"}
      - {name: row_filter, description: "{{ doc('row_filter') }}"}
      - {name: identifier, description: "{{ doc('identifier') }}"}
      - {name: table_name, description: The one table of records that a formula is for.}
      - {name: is_in_run, description: "{{ doc('is_in_run') }}"}
