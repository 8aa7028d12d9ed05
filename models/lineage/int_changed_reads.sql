{{ config(database='scratch', schema='main') }}
-- depends_on: {{ ref('partition_versions') }}

{% set tables = is_among('table_name', ref('int_reads_to_check')) %}
with versions as (
    -- Even planning the view takes time, which a build with nothing to check is spared.
    select table_name, source, symbol, date, version
    from {{ ref('partition_versions') if tables != 'false' else source('runtime', 'result_versions') }}
    where {{ tables }} and {{ is_among('symbol', ref('int_reads_to_check')) }}
),

stands as (
    select reads.record_id, versions.*
    from versions
    inner join {{ ref('int_reads_to_check') }} as reads using (table_name, symbol)
    where {{ is_in_recorded_range('versions', 'reads') }}
),

was_read as (
    select * from {{ source('runtime', 'result_versions') }}
    semi join {{ ref('int_reads_to_check') }} using (record_id, table_name, symbol)
),

compared as (
    select record_id, table_name, source, symbol, date, max(old) as old_version, max(new) as new_version
    from (
        select *, version as old from was_read
        union all by name
        select *, version as new from stands
    ) as sides
    group by all
    having old_version is distinct from new_version
)

select
    record_id,
    table_name,
    source,
    symbol,
    min(date) as first_date,
    max(date) as last_date,
    count(*) filter (where old_version != new_version) as changed,
    count(*) filter (where old_version is null) as added,
    count(*) filter (where new_version is null) as removed
from compared
group by all
