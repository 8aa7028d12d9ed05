models:
  - name: int_spike_settings
    description: One row per spike rule and pending tape, with its settings.
    columns:
      - {name: check_id, description: "{{ doc('check_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: k, description: How many scales from the median make a spike.}
      - {name: window_rows, description: "The `window` setting: rows on each side that form a median."}
      - {name: min_scale, description: "The `floor` setting: the smallest scale."}
      - {name: confirm, description: Whether a spike must also be far from the rows ahead.}
      - {name: extended_hours_room, description: Multiplies min_scale outside regular hours.}
      - {name: max_spread, description: The widest spread whose middle counts as a price.}
      - {name: late_factor, description: "The factor by which such a trade may be outside the session's range."}
      - {name: regular_open_ns, description: "{{ doc('regular_open_ns') }}"}
      - {name: regular_close_ns, description: "{{ doc('regular_close_ns') }}"}
