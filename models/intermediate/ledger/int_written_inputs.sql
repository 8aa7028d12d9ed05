-- What users' SQL adds to a partition's inputs: its text, and those columns of the instruments that it names.
-- So a formula on instruments checks no tick again, nor does a new market cap one that reads asset_class.
with successors as (
    select older_id as dataset_id, sum(hash(newer_id)) as ids_hash
    from {{ ref('int_supersessions') }}
    group by all
),

checks as (
    select
        checks.dataset_id,
        checks.scope,
        lower(concat_ws(' ', checks.formula, checks.row_filter, checks.identifier)) as words,
        hash(checks.rule, checks.formula, checks.row_filter, checks.identifier, successors.ids_hash) as check_hash
    from {{ ref('int_checks') }} as checks
    left join successors on checks.dataset_id = successors.dataset_id
    where checks.formula is not null or checks.row_filter is not null
),

instrument_values as (
    select symbol, unnest(json_keys(fields)) as field, unnest(json_extract(fields, '$.*')) as value
    from {{ ref('int_instrument_fields') }}
),

instruments as (
    select texts.words, instrument_values.symbol, sum(hash(field, value)) as instrument_hash
    from (select distinct words from checks) as texts
    inner join instrument_values on contains(texts.words, lower(instrument_values.field))
    group by all
),

placed as (
    {{ dataset_partitions('checks') }}
)

select placed.partition_id, hash(sum(hash(placed.check_hash, instruments.instrument_hash))) as input_hash
from placed
left join instruments on placed.words = instruments.words and placed.symbol = instruments.symbol
group by all
