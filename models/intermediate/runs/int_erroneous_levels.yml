models:
  - name: int_erroneous_levels
    description: One row per rule and level that is part of an erroneous run.
    columns:
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: level, description: "{{ doc('level') }}"}
      - {name: market_x, description: "The log of the market's price beside the run."}
      - {name: market_price, description: "The last sound price before the run, or else the first after it."}
      - {name: min_jump, description: "{{ doc('min_jump') }}"}
      - {name: run_trades, description: "How many bad trades the whole run has."}
