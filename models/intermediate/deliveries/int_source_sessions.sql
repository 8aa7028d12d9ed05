-- Where each symbol comes in a file of its own, the rest may be on their way until the next session has begun
-- to arrive, or a day has passed.
with sessions as (
    select
        source,
        feed,
        venue,
        session_date,
        session_number,
        avg(rows) as rows_per_symbol,
        bool_and(is_own_file) as has_file_per_symbol,
        arg_max(dataset_id, (rows, symbol)) as dataset_id,
        min(claim_start_ns) as claim_start_ns,
        max(claim_end_ns) as claim_end_ns
    from {{ ref('int_symbol_sessions') }}
    group by all
)

select
    sessions.* exclude (claim_start_ns, claim_end_ns, has_file_per_symbol),
    greatest(sessions.claim_start_ns, calendar.open_ns) as start_ns,
    least(sessions.claim_end_ns, calendar.close_ns) as end_ns,
    not bool_and(sessions.has_file_per_symbol) over last_two
    or sessions.session_number < max(sessions.session_number) over (partition by source, feed, venue)
    or build.now_ns > calendar.close_ns + {{ 86400 * 10 ** 9 }} as is_settled
from sessions
inner join {{ ref('calendar_sessions') }} as calendar using (venue, session_date)
cross join {{ source('runtime', 'build') }} as build
window last_two as (partition by source, feed, venue order by sessions.session_number rows 1 preceding)
