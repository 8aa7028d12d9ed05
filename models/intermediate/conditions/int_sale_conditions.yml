models:
  - name: int_sale_conditions
    description: One row per sale condition, from the seed and config/sale_conditions.csv.
    columns:
      - {name: condition_set, description: "{{ doc('condition_set') }}"}
      - {name: code, description: "A bit of a mask, a character or a word."}
      - {name: is_trade, description: "False for a record that only repeats a price."}
      - {name: is_at_market, description: "{{ doc('is_at_market') }}"}
      - {name: is_auction, description: "{{ doc('is_auction') }}"}
      - {name: sets_last, description: "{{ doc('sets_last') }}"}
      - {name: sets_high_low, description: "{{ doc('sets_high_low') }}"}
      - {name: counts_volume, description: "{{ doc('counts_volume') }}"}
      - {name: unless, description: "Text whose presence among the conditions turns the row off."}
