-- A dataset that was bad before it was superseded does not become clean by that.
with errors as (
    select dataset_id, count(*) as rows from {{ fact_errors() }}
    group by all
)

select datasets.dataset_id
from {{ ref('datasets') }} as datasets
inner join {{ ref('int_source_policies') }} as policies using (source, feed)
left join errors on datasets.dataset_id = errors.dataset_id
where
    datasets.state = 'quarantined'
    or (datasets.state = 'superseded' and errors.rows / datasets.rows > policies.max_error_share)
