models:
  - name: int_repeated_ids
    description: One row per hash that several trades share.
    columns:
      - {name: id_hash, description: "A hash of the tape, the market and the id."}
