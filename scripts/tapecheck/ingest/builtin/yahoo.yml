description: Yahoo Finance's download, and the files that yfinance saves, with one ticker or many.
paths:
  - '(^|/)(?P<symbol>[A-Z0-9^][A-Z0-9.=-]{0,14})( \(\d+\))?\.(csv|parquet)[^/]*$'
feed: daily_bars
columns:
  symbol: [symbol, ticker]
  date: [date, datetime, '']
  adj_close: [adj_close, adjusted]
  split_ratio: [stock_splits, splits]
  dividend: dividends
layouts:
  - when: {has: adj_close}
    adjustment: split
  # Without that column, yfinance has folded the dividends into the prices.
  - adjustment: total
