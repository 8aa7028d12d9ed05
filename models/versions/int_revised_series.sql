select partition_id, source, symbol
from {{ ref('version_ledger') }}
semi join {{ source('runtime', 'build') }} using (build_id)
