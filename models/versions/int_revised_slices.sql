select *, dataset_id in (select held.dataset_id from {{ ref('int_held_datasets') }} as held) as is_held
from ({{ numbered_series(ref('int_revised_series')) }})
where symbol is not null
