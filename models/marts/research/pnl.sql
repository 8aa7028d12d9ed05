-- A position is taken at its date's mark and held until the next row of its book and symbol.
-- One that nothing marks keeps a row of nulls, so that it cannot drop out of a total unseen.
with positions as (
    select
        * exclude (date),
        coalesce(date, date '0001-01-01') as first_date,
        lead(date - 1, 1, date '9999-12-31') over (partition by book, symbol order by date nulls first) as last_date
    from {{ ref('positions') }}
),

marks as (
    select * from {{ ref('marks') }}
    where {{ is_among('symbol', ref('positions')) }}
),

-- One source marks a position throughout: the one it names, else one with official closes, else the first by name.
marked as (
    select positions.book, positions.first_date, positions.quantity, positions.symbol, marks.* exclude (symbol)
    from positions
    left join marks
        on
            positions.symbol = marks.symbol and marks.date between positions.first_date and positions.last_date
            and coalesce(positions.source = marks.source, true)
    window holding as (partition by positions.book, positions.symbol, positions.first_date)
    qualify marks.source is not distinct from arg_min(marks.source, (marks.feed != 'closes', marks.source)) over holding
),

held as (
    select
        * replace (quantity * product(if(date > first_date, split_ratio, 1)) over since_taken as quantity)
    from marked
    window since_taken as (partition by book, symbol, first_date order by date)
),

carried as (
    select *, coalesce(lag(quantity) over by_date * split_ratio, 0) as opening_quantity
    from held
    window by_date as (partition by book, symbol order by first_date, date)
)

select
    book,
    source,
    symbol,
    date,
    quantity,
    mark,
    quantity * mark as market_value,
    if(opening_quantity = 0 and mark is not null, 0, opening_quantity * (mark - previous_mark + dividend)) as pnl
from carried
where quantity != 0 or opening_quantity != 0
