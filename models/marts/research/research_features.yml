models:
  - name: research_features
    description: One row per mark, with trailing statistics. Each is null unless all the returns in its window are known.
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: symbol, data_type: varchar, description: "{{ doc('symbol') }}"}
      - {name: date, data_type: date, description: "{{ doc('date') }}"}
      - {name: return_1d, data_type: double, description: The simple return since the session before.}
      - {name: return_5d, data_type: double, description: The simple return over 5 sessions.}
      - {name: return_20d, data_type: double, description: The simple return over 20 sessions.}
      - {name: volatility_20d, data_type: double, description: The root mean square of the last 20 daily log returns. It is not annualised.}
