models:
  - name: int_rescalings
    description: One row per delivery that put a pending series on a new basis.
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: turn, description: "{{ doc('turn') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: seam_date, description: "{{ doc('seam_date') }}"}
      - {name: download_date, description: The last day whose splits an adjusted download holds.}
      - {name: first_changed_date, description: The first bar that changed.}
      - {name: last_changed_date, description: The last bar that changed.}
      - {name: bars, description: How many bars changed.}
      - {name: ratio, description: "{{ doc('ratio') }}"}
      - {name: moves_volume, description: "{{ doc('moves_volume') }}"}
      - {name: has_older_bars, description: Whether earlier deliveries have bars before the seam.}
      - {name: is_unit_slip, description: "Whether it looks like a change of unit, which the rules are left to find."}
      - {name: is_mislabelled, description: Whether bars that claim to be unadjusted were restated for a listed split.}
      - {name: end_turn, description: The delivery that restated the older bars afresh.}
