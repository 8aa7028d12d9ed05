select symbol, date '2026-02-16' as ex_date, 'split' as action, new_shares, 1 as old_shares
from (values ('SPLIT', 4), ('LATE_SPLIT', 4), ('BIG_SPLIT', 100)) as splits (symbol, new_shares)
