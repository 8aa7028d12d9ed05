{{ config(materialized='view') }}

select * from {{ ref('int_quoted_sides') }}
where not is_one_sided
union all
select * from {{ ref('int_carried_quotes') }}
