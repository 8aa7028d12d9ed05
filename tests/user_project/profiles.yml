desk:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: desk.duckdb
      # Far from the data's time zone, on which no result may depend.
      settings: {TimeZone: Asia/Tokyo}
