with histories as (
    select
        source,
        feed,
        venue,
        symbol,
        max(rows) as most_rows,
        min(session_number) + count(*) <= max(max(session_number)) over (partition by source, feed, venue)
            as has_absence
    from {{ ref('int_symbol_sessions') }}
    group by source, feed, venue, symbol
),

symbols as (
    {{ rule_settings('missing_symbol', 'histories', sessions='integer', min_rows='double') }}
),

sessions as (
    select * from {{ ref('int_source_sessions') }}
    where is_settled
),

streaks as (
    select
        *,
        session_number - row_number() over history as streak,
        lead(session_number) over history as next_number
    from {{ ref('int_symbol_sessions') }}
    inner join symbols using (source, feed, venue, symbol)
    where symbols.has_absence and symbols.most_rows >= symbols.min_rows
    window history as (partition by rule, source, feed, venue, symbol order by session_number)
),

-- A regular was there in each of several sessions in a row.
regulars as (
    select
        streaks.*,
        avg(streaks.rows) over (in_streak rows 2 preceding) as usual_rows,
        avg(totals.rows_per_symbol) over (in_streak rows 2 preceding) as usual_rows_per_symbol
    from streaks
    inner join {{ ref('int_source_sessions') }} as totals using (source, feed, venue, session_number)
    window in_streak as (partition by rule, source, feed, venue, symbol, streak order by session_number)
    qualify row_number() over in_streak >= streaks.sessions and next_number is distinct from session_number + 1
),

-- A quiet session, or the first hour of one, owes a symbol fewer rows. After a week it is taken to have left.
dropped as (
    select
        regulars.rule,
        regulars.symbol,
        sessions.*,
        regulars.session_date as last_seen_date,
        regulars.usual_rows * least(1, sessions.rows_per_symbol / regulars.usual_rows_per_symbol) as expected_rows
    from regulars
    inner join sessions using (source, feed, venue)
    where
        sessions.session_number - regulars.session_number between 1 and 5
        and coalesce(sessions.session_number < regulars.next_number, true)
        and expected_rows >= regulars.min_rows
),

listed as (
    select distinct expected.symbol, sessions.*
    from {{ source('config', 'expected_symbols') }} as expected
    inner join sessions
        on
            coalesce(expected.source, sessions.source) = sessions.source
            and coalesce(expected.feed, sessions.feed) = sessions.feed
),

-- A source with several venues owes a listed symbol only where it has had it.
unmet as (
    select * from listed
    anti join {{ ref('int_symbol_sessions') }} using (source, feed, session_date, symbol)
    where (source, feed, symbol, venue) in (select (source, feed, symbol, venue) from symbols)
        or (source, feed, symbol) not in (select (source, feed, symbol) from symbols)
)

select * from dropped
anti join unmet using (source, feed, session_date, symbol)
union all by name
select * from ({{ rule_settings('missing_symbol', 'unmet') }})
