models:
  - name: int_instrument_fields
    description: One row per symbol, with all that is known of its instrument.
    columns:
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: fields, description: "The instrument's columns, extra ones too, as a JSON object."}
