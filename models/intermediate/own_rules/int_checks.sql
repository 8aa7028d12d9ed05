{{ config(materialized='view') }}

select datasets.dataset_id, rules.* exclude (table_name)
from {{ ref('stg_datasets') }} as datasets
inner join {{ ref('int_run_rules') }} as rules on datasets.feed = rules.feed
where rules.table_name is null or rules.table_name = datasets.table_name
