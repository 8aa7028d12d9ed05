{{ gated_ticks('trades', ['price', 'size', 'trade_id', 'seq', 'exchange', 'side', 'conditions', 'correction']) }}
