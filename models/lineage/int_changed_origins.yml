models:
  - name: int_changed_origins
    description: One row per origin of a changed symbol that is not as it was when the result was recorded.
    columns:
      - {name: record_id, description: "{{ doc('result_record_id') }}"}
      - {name: origin_type, description: "{{ doc('origin_type') }}"}
      - {name: origin, description: "{{ doc('origin') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: first_date, description: The first date that it bears on. Null where it may bear on any.}
      - {name: last_date, description: The last date that it bears on.}
      - {name: old_state, description: Its state then. Null if it is new.}
      - {name: new_state, description: Its state now. Null if it is gone.}
      - {name: was_never_used, description: Whether it is a new delivery that the gate holds.}
      - {name: cause, description: The change in words. Null for a delivery that was only replaced.}
