{{ config(materialized='view_over_files', meta={'files': 'input_tick_files'}) }}

{{ due_ticks('quotes', ['bid', 'ask', 'bid_size', 'ask_size', 'seq', 'channel', 'exchange']) }}
