select id_hash
from {{ ref('int_identified_trades') }}
group by id_hash
having count(*) > 1
