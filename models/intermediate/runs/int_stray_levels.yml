models:
  - name: int_stray_levels
    description: One row per rule and level, with whether it lies far outside the market.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: level, description: "{{ doc('level') }}"}
      - {name: trades, description: "{{ doc('trades') }}"}
      - {name: first_position, description: "The place of its first trade in the tape."}
      - {name: last_position, description: "The place of its last trade."}
      - {name: first_ns, description: "{{ doc('first_ns') }}"}
      - {name: last_ns, description: "{{ doc('last_ns') }}"}
      - {name: low, description: Its lowest log price.}
      - {name: high, description: Its highest log price.}
      - {name: min_price, description: "Its lowest price."}
      - {name: max_price, description: "Its highest price."}
      - {name: first_x, description: "Its first log price."}
      - {name: last_x, description: "Its last log price."}
      - {name: first_price, description: "Its first price."}
      - {name: last_price, description: "Its last price."}
      - {name: is_stray, description: "Whether it is over a jump from where the tape opens and where it closes."}
