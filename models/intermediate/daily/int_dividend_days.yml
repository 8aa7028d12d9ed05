models:
  - description: One row per dividend that has a bar before and after it.
    name: int_dividend_days
    columns:
      - {name: series_id, description: "{{ doc('series_id') }}"}
      - {name: listing_number, description: "{{ doc('listing_number') }}"}
      - {name: bar_number, description: "{{ doc('bar_number') }}"}
      - {name: session_date, description: "{{ doc('session_date') }}"}
      - {name: ex_date, description: "{{ doc('ex_date') }}"}
      - {name: amount, description: "{{ doc('amount') }}"}
      - {name: twin_date, description: The ex-date of the same amount a few days away.}
      - {name: is_in_prices, description: Whether the vendor folded dividends into the prices.}
      - {name: yield, description: "The dividend, as a share of the close before."}
      - {name: usual_yield, description: "The neighbouring dividends' median, as a share of the same close."}
      - {name: opening_drop, description: "The fall to the open, as a share."}
      - {name: closing_drop, description: "The fall to the close, as a share."}
      - {name: adjusted_yield, description: The yield that the step in adj_close implies.}
      - {name: cent, description: "One cent as a share of adj_close: its likely rounding."}
