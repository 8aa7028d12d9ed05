models:
  - name: restatement_settings
    description: One row for all symbols, and one per symbol with its own limits of materiality.
    columns:
      - {name: symbol, description: "{{ doc('symbol') }}"}
      - {name: min_price_change, description: The share above which a change in price is material.}
      - {name: min_volume_change, description: The share above which a change in volume is material.}
