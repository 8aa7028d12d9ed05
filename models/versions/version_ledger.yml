models:
  - name: version_ledger
    description: One row per source and symbol with facts, with the build that last derived its versions.
    columns:
      - {name: partition_id, description: "{{ doc('partition_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: input_hash, description: "{{ doc('input_hash') }}"}
      - {name: build_id, description: "{{ doc('build_id') }}"}
