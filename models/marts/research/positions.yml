models:
  - name: positions
    description: One row per book, symbol and date from which a quantity is held, from config/positions.csv.
    columns:
      - {name: book, data_type: varchar, description: "{{ doc('position_book') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: The position is taken at the mark of this date. Null for one that was always held.}
      - {name: quantity, data_type: double, description: "The shares held from then on, negative when short. Zero closes the position."}
      - {name: source, data_type: varchar, description: The source whose marks value it. Null leaves the choice to pnl.}
