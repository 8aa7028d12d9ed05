-- A feed's symbols together keep a quicker pace than any one of them, which shows an outage among thin names.
with tapes as (
    select *, -min(tape_id) over (partition by source, feed, session_date, lane, venue) as feed_clock_id
    from {{ ref('int_tapes') }}
)

select tape_id, tape_id as clock_id, regular_open_ns, regular_close_ns from tapes
union all
select tape_id, feed_clock_id as clock_id, regular_open_ns, regular_close_ns from tapes
qualify count(*) over (partition by feed_clock_id) > 1
