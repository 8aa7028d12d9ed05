{{ config(materialized='ephemeral') }}

-- Channel LOSSY loses three messages. On LATE one comes after its successors, and RESET starts again from 1.
select
    line,
    if(line = 'RESET' and n > 60, n - 60, n) as seq,
    timestamp '2026-09-22 14:00:00' + to_seconds(if(line = 'LATE' and n = 40, 45, n)) as ts
from unnest(['LOSSY', 'LATE', 'RESET']) as lines (line)
cross join range(1, 101) as numbers (n)
where not (line = 'LOSSY' and n between 41 and 43)
