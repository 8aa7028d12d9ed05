-- A symbol that is halted throughout, or not listed on the day, is not missed.
with absent as (
    select
        absent.*,
        absent.start_ns as event_ns,
        absent.expected_rows as observed,
        0 as threshold,
        concat(
            'No ', absent.feed, ' of ', absent.symbol, coalesce(
                format(' since {}, where about {:.0f} were due', absent.last_seen_date, absent.expected_rows),
                ', which expected_symbols.csv lists'
            )
        ) as detail
    from {{ ref('int_absent_symbols') }} as absent
    anti join {{ ref('int_halts') }} as halts
        on absent.symbol = halts.symbol and absent.start_ns >= halts.halted_ns and absent.end_ns <= halts.ended_by_ns
    anti join {{ ref('int_instruments') }} as instruments
        on
            absent.symbol = instruments.symbol
            and (absent.session_date < instruments.listed_on or absent.session_date >= instruments.delisted_on)
)

-- Symbols that dropped out together share a subject, and so an incident.
{{ stretch_flags('absent', subject='coalesce(last_seen_date, session_date)') }}
union all
select * from {{ ref('int_daily_missing_symbol_flags') }}
