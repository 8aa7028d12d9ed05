{{ config(alias='error_rows') }}

select errors.dataset_id, originals.source_file, errors.source_row, errors.kinds
from {{ ref('error_rows') }} as errors
inner join {{ ref('stg_files') }} as files on errors.file_id = files.file_id
inner join {{ ref('original_files') }} as originals
    on files.dataset_id = originals.dataset_id and files.file_number = originals.file_number
