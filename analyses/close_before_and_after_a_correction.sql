-- What a model that ran at 23:00 saw, beside what one that ran at 08:00 did.
select source, symbol, date, evening.close as close_at_23_00, morning.close as close_at_08_00
from {{ ref('closes_as_of').include(database=false) }}('2026-09-21 23:00 America/New_York') as evening
inner join {{ ref('closes_as_of').include(database=false) }}('2026-09-22 08:00 America/New_York') as morning
    using (source, symbol, date)
where evening.close != morning.close
order by source, symbol, date
