models:
  - name: int_run_settings
    description: One row per erroneous_run rule and tape, with its settings.
    columns:
      - {name: check_id, description: "{{ doc('check_id') }}"}
      - {name: rule, description: "{{ doc('rule') }}"}
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: source, description: "{{ doc('source') }}"}
      - {name: feed, description: "{{ doc('feed') }}"}
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: quote_tape_id, description: "{{ doc('quote_tape_id') }}"}
      - {name: bucket_ns, description: "{{ doc('bucket_ns') }}"}
      - {name: min_trades, description: "The shortest run."}
      - {name: min_move, description: "The smallest jump, as a share of the lower price."}
      - {name: min_amount, description: "The smallest jump, in money."}
      - {name: max_seconds, description: "The longest run that is not absurd."}
      - {name: min_jump, description: "{{ doc('min_jump') }}"}
      - {name: absurd_jump, description: "The log of the setting absurd_factor."}
