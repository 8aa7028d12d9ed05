select partition_id, scope, source, session_date, symbol, dataset_id
from {{ ref('partition_ledger') }}
where build_id in (select build.build_id from {{ source('runtime', 'build') }} as build)
