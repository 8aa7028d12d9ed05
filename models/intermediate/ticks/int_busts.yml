models:
  - name: int_busts
    description: One row per bust and pending tape of trades that it bears on.
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: bust_dataset_id, description: The dataset that delivered the bust.}
      - {name: trade_id, description: "{{ doc('trade_id') }}"}
      - {name: exchange, description: "{{ doc('exchange') }}"}
