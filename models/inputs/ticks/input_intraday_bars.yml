models:
  - name: input_intraday_bars
    description: >
      One row per delivered intraday bar that this build checks, and per tape that has it. A tape with an
      `overlapping_id` replays one delivery whose bars were changed later. Only errors on its rows count, so a rule
      raises no flag on a stretch of it, and compares no other tape with it.
    config:
      meta:
        feeds: [intraday_bars]
        index: tick_index
    columns:
      - {name: tape_id, description: "{{ doc('tape_id') }}"}
      - {name: file_id, description: "{{ doc('file_id') }}"}
      - {name: dataset_id, description: "{{ doc('dataset_id') }}"}
      - {name: source_file, description: "{{ doc('source_file') }}"}
      - {name: source_row, description: "{{ doc('source_row') }}"}
      - {name: row_order, description: "{{ doc('row_order') }}"}
      - {name: event_ns, description: "The bar's start, in nanoseconds since 1970 in UTC."}
      - {name: bar_seconds, description: "{{ doc('bar_seconds') }}"}
      - {name: open, description: "{{ doc('open') }}"}
      - {name: high, description: "{{ doc('high') }}"}
      - {name: low, description: "{{ doc('low') }}"}
      - {name: close, description: "{{ doc('close') }}"}
      - {name: volume, description: "{{ doc('volume') }}"}
      - {name: trades, description: "{{ doc('trades') }}"}
      - {name: vwap, description: "{{ doc('vwap') }}"}
      - {name: is_latest, description: "Whether this row stands for the bar's last version. One row of a tape and time does."}
      - {name: is_duplicate, description: "Whether a later row of the same delivery has the same time."}
