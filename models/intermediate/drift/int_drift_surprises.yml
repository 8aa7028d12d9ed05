models:
  - name: int_drift_surprises
    description: One row per metric that left its baseline in this build, and follows no weekly or monthly cadence.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: history_id, description: "{{ doc('history_id') }}"}
      - {name: position, description: "{{ doc('position') }}"}
      - {name: field, description: "{{ doc('drift_field') }}"}
      - {name: metric, description: "{{ doc('metric') }}"}
      - {name: usual, description: The baseline's median level.}
      - {name: usual_score, description: The baseline's median score.}
      - {name: is_gross, description: Whether the move is large enough to be an error.}
      - {name: limit, description: The level from which it is flagged.}
      - {name: base, description: "{{ doc('base') }}"}
      - {name: names, description: "{{ doc('names') }}"}
      - {name: measure, description: "{{ doc('measure') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: cadence_date, description: "{{ doc('cadence_date') }}"}
      - {name: level, description: "{{ doc('drift_level') }}"}
      - {name: score, description: "{{ doc('score') }}"}
