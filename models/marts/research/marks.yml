models:
  - name: marks
    description: One row per source, symbol and date with a clean official close or daily bar, in the shares of that date.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('date') }}"}
      - {name: mark, data_type: double, description: "{{ doc('mark') }}"}
      - {name: feed, data_type: varchar, description: "Where the mark is from: closes or daily_bars."}
      - {name: split_ratio, data_type: double, description: The shares that one share became since the mark before. It is 1 without a split.}
      - {name: dividend, data_type: double, description: "The cash per share that went ex on this date, unless the vendor folded it into the prices."}
      - {name: previous_mark, data_type: double, description: "The mark before, in this date's shares."}
      - {name: daily_return, data_type: double, description: "The simple return of the mark. Null across an error, a missing session or the end of a series."}
