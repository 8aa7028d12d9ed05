select 'HALTED' as symbol, '2026-09-22T10:05:00-04:00' as halted_at, timestamp '2026-09-22 14:07:00' as resumed_at
