models:
  - name: int_id_counts
    description: One row per dataset being measured.
    columns:
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: rows, description: "{{ doc('rows') }}"}
      - {name: previous_id, description: "{{ doc('previous_id') }}"}
      - {name: ids, description: Its distinct ids.}
      - {name: previous_ids, description: The distinct ids of the delivery before.}
      - {name: ids_entered, description: Ids that the delivery before lacked.}
      - {name: ids_left, description: Ids of the delivery before that it lacks.}
      - {name: duplicate_ids, description: Records that repeat another's id.}
      - {name: compared, description: Records whose id was in the delivery before.}
