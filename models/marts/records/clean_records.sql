select * exclude (dataset_state, has_error)
from {{ ref('all_records') }}
where dataset_state = 'promoted' and not has_error
