{{ config(database='tapecheck', schema='internal') }}

select dataset_id, rule, source_file, source_row
from {{ ref('int_formula_findings') }}
where finding = 'selected'
