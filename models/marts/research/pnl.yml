models:
  - name: pnl
    description: One row per book, symbol and marked date on which it is held, in the currency of its prices.
    columns:
      - {name: book, data_type: varchar, description: "{{ doc('position_book') }}"}
      - {name: source, data_type: varchar, description: "The source of the marks. Null, like the date and the amounts, where the position has none."}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('date') }}"}
      - {name: quantity, data_type: double, description: "The shares held at the close, after any splits."}
      - {name: mark, data_type: double, description: "{{ doc('mark') }}"}
      - {name: market_value, data_type: double, description: The quantity times the mark.}
      - {name: pnl, data_type: double, description: "What the shares held at the mark before have made since, with dividends."}
