-- Most facts never change, however often they are sent. They need no sort.
with facts as (
    select
        series_id,
        fact_date,
        fact_name,
        min(value_hash) = max(value_hash) and count(withdrawn_ns) = 0 as is_constant,
        min(row_order) as row_order,
        min(carrier_rank) as carrier_rank,
        min(known_ns) as valid_from_ns
    from {{ ref('int_fact_log') }}
    group by series_id, fact_date, fact_name
),

changing as (
    select series_id, fact_date, fact_name from facts
    where not is_constant
),

-- A held row never replaces one that the gate let through.
admitted as (
    select * from {{ ref('int_fact_log') }}
    semi join changing using (series_id, fact_date, fact_name)
    qualify is_held = bool_and(is_held) over (partition by series_id, fact_date, fact_name order by row_order)
),

-- A row that was replaced as it arrived never stood.
stood as (
    select * from admitted
    qualify
        coalesce(known_ns < least(withdrawn_ns, min(known_ns) over (
            partition by series_id, fact_date, fact_name order by row_order desc
            rows between unbounded preceding and 1 preceding
        )), true)
),

compared as (
    select
        *,
        coalesce(value_hash != lag(value_hash) over fact, true) or known_ns > lag(withdrawn_ns) over fact as is_change,
        least(withdrawn_ns, lead(known_ns) over fact) as until_ns
    from stood
    window fact as (partition by series_id, fact_date, fact_name order by row_order)
),

numbered as (
    select *, count_if(is_change) over (partition by series_id, fact_date, fact_name order by row_order) as version
    from compared
),

versions as (
    select
        min(row_order) as row_order,
        min(carrier_rank) as carrier_rank,
        min(known_ns) as valid_from_ns,
        arg_max_null(until_ns, row_order) as valid_to_ns,
        lag(min(row_order)) over (partition by series_id, fact_date, fact_name order by version) as replaced_row_order
    from numbered
    group by series_id, fact_date, fact_name, version
    union all by name
    select row_order, carrier_rank, valid_from_ns from facts
    where is_constant
),

parts as (
    select distinct row_order_base >> 32 as part_order, part_id, feed from {{ ref('int_revised_slices') }}
)

select
    origins.feed,
    xor(origins.part_id, versions.row_order % (1::bigint << 32)) as version_id,
    xor(replaced.part_id, versions.replaced_row_order % (1::bigint << 32)) as replaced_version_id,
    make_timestamp(versions.valid_from_ns // 1000) as valid_from,
    make_timestamp(versions.valid_to_ns // 1000) as valid_to,
    carriers.part_id,
    versions.carrier_rank % (1::bigint << 32) as source_row,
    versions.carrier_rank >> 62 = 1 as is_held
from versions
inner join parts as origins on versions.row_order >> 32 = origins.part_order
inner join parts as carriers on (versions.carrier_rank % (1::bigint << 61)) >> 32 = carriers.part_order
left join parts as replaced on versions.replaced_row_order >> 32 = replaced.part_order
