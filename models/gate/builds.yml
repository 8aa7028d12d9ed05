models:
  - name: builds
    description: One row per published build.
    columns:
      - {name: build_id, data_type: varchar, description: "{{ doc('build_id') }}"}
      - {name: published_at, data_type: timestamp, description: "The build's clock, in UTC."}
      - {name: code_hash, data_type: varchar, description: A hash of the rules' SQL and seeds.}
