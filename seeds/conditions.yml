seeds:
  - name: sale_conditions
    description: >
      One row per sale condition that makes a trade other than regular. Of a trade's codes, the most
      restrictive wins. config/sale_conditions.csv adds rows and changes these.
    config:
      column_types:
        {condition_set: varchar, code: varchar, name: varchar, is_trade: boolean, is_at_market: boolean,
         is_auction: boolean, sets_last: varchar, sets_high_low: varchar, counts_volume: boolean, unless: varchar}
    columns:
      - {name: condition_set, description: "{{ doc('condition_set') }}"}
      - {name: code, description: "A bit of a hexadecimal mask (0x40), a character in the taq set, else a whole word."}
      - {name: name, description: What the code stands for.}
      - {name: is_trade, description: "False for a record that only repeats a price, such as the official close."}
      - {name: is_at_market, description: "{{ doc('is_at_market') }}"}
      - {name: is_auction, description: "{{ doc('is_auction') }}"}
      - {name: sets_last, description: "{{ doc('sets_last') }}"}
      - {name: sets_high_low, description: "{{ doc('sets_high_low') }}"}
      - {name: counts_volume, description: "{{ doc('counts_volume') }}"}
      - {name: unless, description: Text whose presence among the conditions turns the row off.}

  - name: correction_codes
    description: >
      One row per correction code. A code that is not listed is a regular trade.
      config/correction_codes.csv adds rows and changes these.
    config:
      column_types: {condition_set: varchar, code: varchar, name: varchar, is_live: boolean, is_cancelled: boolean}
    columns:
      - {name: condition_set, description: "{{ doc('condition_set') }}"}
      - {name: code, description: The code. Leading zeros do not count.}
      - {name: name, description: What the code stands for.}
      - {name: is_live, description: "{{ doc('is_live') }}"}
      - {name: is_cancelled, description: "{{ doc('is_cancelled') }}"}
